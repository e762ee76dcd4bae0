# shellcheck shell=bash
# Programs from conda-forge, which are installed once and kept.  Source after common.sh.

# Root runs its servers as nobody, who cannot enter root's home.
if ((EUID == 0)); then
	conda_cache=${TEST_CACHE:-/var/cache}/game_rules
else
	conda_cache=${TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}}/game_rules
fi

# Arguments: a package, as NAME or NAME=VERSION, and one of its programs.  Prints the
# program's path.  Returns 127 if that would take micromamba, and there is none.
conda_program() (
	local prefix

	prefix=$(realpath -m "$conda_cache/${1/=/-}")
	if [[ ! -e $prefix/.complete ]]; then
		if ! command -v micromamba >/dev/null; then
			echo "$1 comes from conda-forge, which takes micromamba on PATH." >&2
			return 127
		fi
		umask 022
		mkdir -p "$conda_cache" && exec 9<"$conda_cache" && flock 9 || return
	fi

	# Another run may have installed it while we waited, or been interrupted halfway.
	if [[ ! -e $prefix/.complete ]]; then
		echo "Installing $1 from conda-forge in $prefix" >&2
		rm -rf "$prefix"
		micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$1" >&2 &&
			touch "$prefix/.complete" || return
	fi
	echo "$prefix/bin/$2"
)
