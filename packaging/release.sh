# shellcheck shell=bash
# What every package says about this release.  Source after test/lib/common.sh.

umask 022

version=$(sed -n "s/^default_version = '\(.*\)'/\1/p" game_rules.control)
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]] ||
	die "default_version in game_rules.control must be three numbers, not \"$version\""

# shellcheck disable=SC2034
release=game_rules-$version

# Both formats demand an address.  As in Debian's tools, DEBEMAIL may include the name.
maintainer=${DEBEMAIL:-maintainers@game-rules.invalid}
[[ $maintainer == *\<* ]] || maintainer="${DEBFULLNAME:-game_rules maintainers} <$maintainer>"
plain='[^<>"\[:cntrl:]]+'
[[ $maintainer =~ ^$plain\ \<$plain@$plain\>$ ]] ||
	die "DEBFULLNAME and DEBEMAIL must give \"Name <user@host>\" without quotes, not: $maintainer"

is_checkout() {
	[[ -e .git ]]
}

! is_checkout || command -v git >/dev/null || die "in a checkout this needs git: please install it"

# Every file of an archive has the time of its commit, so an unpacked one remembers it.
if [[ -z ${SOURCE_DATE_EPOCH:-} ]]; then
	if is_checkout; then
		SOURCE_DATE_EPOCH=$(git log -1 --no-show-signature --format=%ct)
	else
		SOURCE_DATE_EPOCH=$(date -r game_rules.control +%s)
	fi
fi
[[ $SOURCE_DATE_EPOCH =~ ^[0-9]+$ ]] || die "SOURCE_DATE_EPOCH must be a number of seconds"
export SOURCE_DATE_EPOCH

# Print a template, with each @name@ in it replaced by the variable of that name.
fill() {
	local rest

	rest=$(<"$1")
	while [[ $rest =~ @([a-z]+)@ ]]; do
		printf '%s%s' "${rest%%"${BASH_REMATCH[0]}"*}" "${!BASH_REMATCH[1]}"
		rest=${rest#*"${BASH_REMATCH[0]}"}
	done
	printf '%s\n' "$rest"
}
