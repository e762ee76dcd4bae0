# shellcheck shell=bash
# For suites whose files print TAP.  Source after common.sh.

export PERL5LIB=$PWD/test/lib${PERL5LIB:+:$PERL5LIB}

# With these, prove and pg_prove use every core and end with "N passed, N failed".
# shellcheck disable=SC2034
prove_options=(--norc --jobs "$JOBS" --formatter GameRules::Formatter)

# Run a command that ends with the count.  If it fails, first call the function
# that is named before it, so that the count stays the last line.
explain_failure() {
	local status=0

	"${@:2}" | tee "$GR_TMP/output" || status=$?
	if ((status != 0)); then
		"$1"
		tail -n 1 "$GR_TMP/output"
	fi
	return "$status"
}
