# shellcheck shell=bash
# Run pg_regress or the isolation tester as "make installcheck" does, and count.

source test/lib/server.sh

# Arguments: REGRESS or ISOLATION; where that driver puts its output; the files.
installcheck() {
	local variable=$1 output=$2 names=("${@:3}") status=0 passed

	names=("${names[@]##*/}")
	start_server
	rm -rf "${build_dir:?}/$output/results" "$build_dir/$output/regression.diffs"
	build installcheck REGRESS= ISOLATION= "$variable=${names[*]%.*}" 2>&1 |
		sed -uE '/^(=|\+\+\+|\(using|SET$|[A-Z]+ DATABASE$|$)/d' | tee "$GR_TMP/output" || status=$?

	if ((status != 0)); then
		head -n 300 "$build_dir/$output/regression.diffs" 2>/dev/null || true
		report_crashes
		echo "The actual output is in $(realpath -m --relative-to=. "$build_dir/$output/results")."
	fi

	# PostgreSQL 15 prints "name ... ok", and later versions "ok 1 - name".
	passed=$(grep -cE '^ok [0-9]| \.\.\. ok ' "$GR_TMP/output" || true)
	echo "$passed passed, $((${#names[@]} - passed)) failed"
	return "$status"
}
