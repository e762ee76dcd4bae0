# shellcheck shell=bash
# Add up commands that each report "N passed, N failed".  Source after common.sh.

passed=0
failed=0
summary=()
counted_output=$(mktemp)
at_exit "rm -f ${counted_output@Q}"

# Arguments: a name, and a command.  One that dies or reports nothing is one failure.
count() {
	local name=$1 status=0 its_passed=0 its_failed=0 start=$SECONDS verdict=ok last_line

	echo "== $name"
	"${@:2}" </dev/null 2>&1 | tee -i "$counted_output" || status=$?

	# make has the last word when its command fails.
	last_line=$(sed -E '/^make(\[[0-9]+\])?: /d' "$counted_output" | tail -n 1)
	if [[ $last_line =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
		its_passed=${BASH_REMATCH[1]}
		its_failed=${BASH_REMATCH[2]}
	fi
	if ((its_failed == 0 && (status != 0 || its_passed == 0))); then
		echo "$name counts as one failure: exit status $status, $its_passed results"
		its_failed=1
	fi
	passed=$((passed + its_passed))
	failed=$((failed + its_failed))
	((its_failed == 0)) || verdict=FAILED
	summary+=("$(printf '%-18s %-7s %4d s' "$name" "$verdict" $((SECONDS - start)))")
	echo
}

# Print a line for each command, and the total.  Fails unless something passed and nothing failed.
report_totals() {
	printf '%s\n' "${summary[@]}"
	echo "$passed passed, $failed failed"
	((failed == 0 && passed > 0))
}
