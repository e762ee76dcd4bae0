# Print SQL files with each @NAME@ replaced by the limit or the string of that name.
#
#   awk -f limits.awk HEADER.h... FILE...

# A limit is a whole number, or a product of them.  A string becomes an SQL literal.
FILENAME ~ /\.h$/ {
	if ($1 == "#define" && split($0, parts, "\"") == 3)
		limits[$2] = "'" parts[2] "'"
	else if ($1 == "#define") {
		name = $2
		sub(/\/\*.*/, "")
		$1 = $2 = ""
		gsub(/INT64CONST|[() ]/, "")
		if ($0 ~ /^[0-9]+(\*[0-9]+)*$/) {
			product = 1
			for (i = split($0, factors, "*"); i > 0; i--)
				product *= factors[i]
			if (product < 2 ^ 53)
				limits[name] = sprintf("%.0f", product)
		}
	}
	next
}

{
	while (match($0, /@[A-Z][A-Z0-9_]*@/)) {
		name = substr($0, RSTART + 1, RLENGTH - 2)
		if (!(name in limits)) {
			print FILENAME ":" FNR ": " ARGV[1] " gives no number for " name | "cat >&2"
			exit 1
		}
		$0 = substr($0, 1, RSTART - 1) limits[name] substr($0, RSTART + RLENGTH)
	}
	print
}
