# shellcheck shell=bash
# What every script under test/ starts with.  Leaves the caller in the top
# directory of the source.
#
# This file, server.sh and ../demo also run on macOS: with bash 3.2, and without GNU's tools.

set -euo pipefail

# To an old bash, an empty array is an unset variable.
((BASH_VERSINFO[0] >= 5)) || set +u

export PG_CONFIG=${PG_CONFIG:-pg_config}
[[ $PG_CONFIG != [!/]*/* ]] || PG_CONFIG=$PWD/$PG_CONFIG

CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/../.."
JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# A make that we start takes no options from a make that started us.
unset MAKEFLAGS MAKELEVEL MFLAGS DESTDIR

die() {
	echo "${0##*/}: $*" >&2
	exit 1
}

# Run a command when the script ends, however it ends.  Last in, first run.
at_exit() {
	exit_commands="$1; ${exit_commands:-}"
	trap 'trap "" HUP INT PIPE TERM; set +e; eval "$exit_commands"' EXIT
	trap 'exit 129' HUP
	trap 'exit 130' INT
	trap 'exit 141' PIPE
	trap 'exit 143' TERM
}

# Set $compiler and the array $cflags, for use in $build_dir: the server's own
# unless CC says otherwise, plus COPT.
choose_compiler() {
	local server_compiler flag

	server_compiler=$("$PG_CONFIG" --cc)
	compiler=${CC:-$server_compiler}

	# A binary distribution may name a compiler, warnings and a header that only its builder had.
	[[ -n ${CC:-} ]] || command -v "${compiler%% *}" >/dev/null || compiler=cc
	cflags=()
	for flag in $("$PG_CONFIG" --cflags) ${COPT:-}; do
		if [[ $compiler == "$server_compiler" || $flag != -W* ]] ||
			$compiler -Werror -Wformat "$flag" -E -x c /dev/null &>/dev/null; then
			cflags+=("$flag")
		fi
	done
	[[ $compiler == "$server_compiler" ]] || cflags+=(-idirafter ../../packaging/include)
}

# Run make out of tree, in $build_dir: one directory for each server and set of flags.
build() {
	local key lock=()

	[[ -n ${compiler:-} ]] || choose_compiler
	key=$({ "$PG_CONFIG" && echo "$compiler ${cflags[*]}"; } | cksum)
	build_dir=build/pg$(server_major)-${key%% *}
	mkdir -p "$build_dir"

	# The server's own SDK may have been only on its builder's machine.
	[[ $OSTYPE != darwin* ]] || set -- PG_SYSROOT="$(xcrun --show-sdk-path)" "$@"

	# Only the test suites build several times at once, and they run on Linux.
	! command -v flock >/dev/null || lock=(flock "$build_dir")
	"${lock[@]}" make -s -j "$JOBS" -C "$build_dir" -f ../../Makefile \
		PG_CONFIG="$PG_CONFIG" CC="$compiler" CFLAGS="${cflags[*]}" "$@"
}

server_major() {
	"$PG_CONFIG" --version | sed 's/^PostgreSQL \([0-9]*\).*/\1/'
}

# Print the directory that holds an extension's files, if any does.  pgTAP is
# plain SQL, so Debian's copy serves a PostgreSQL that has none of its own.
extension_directory() {
	local directories=("$("$PG_CONFIG" --sharedir 2>/dev/null)/extension") directory

	[[ $1 != pgtap ]] || directories+=(/usr/share/postgresql/*/extension)
	for directory in "${directories[@]}"; do
		if [[ -f $directory/$1.control ]]; then
			echo "$directory"
			return
		fi
	done
}
