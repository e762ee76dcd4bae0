#!/bin/sh
# Print the SQL that stores the given CSV files as the shipped rules.
set -eu

quote="\$sheet\$"
if grep -lF "$quote" "$@" >&2; then
	echo "a default sheet must not contain $quote" >&2
	exit 1
fi

echo "DELETE FROM game_rules_data.shipped_sheets;"
for file; do
	sheet=$(basename "$file" .csv)
	printf "INSERT INTO game_rules_data.shipped_sheets\nSELECT '%s', " "$sheet"
	printf "game_rules_data.read_sheet('%s', convert_to(%s" "$sheet" "$quote"
	cat "$file"
	printf "%s, 'UTF8'));\n" "$quote"
done
