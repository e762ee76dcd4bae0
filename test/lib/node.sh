# shellcheck shell=bash
# Node.js and our npm packages.  Source after common.sh.

typescript_client=clients/typescript

# Arguments: a package's directory, and a command to run there with its dependencies' programs.
in_package() {
	env -C "$1" PATH="$PWD/$1/node_modules/.bin:$PATH" "${@:2}"
}

# Put a Node.js that is new enough on PATH.
use_node() {
	local found

	found=$(test/lib/find-node) || die "our TypeScript ${found:-has no Node.js}"
	[[ $(command -v node) == "$found/node" ]] || PATH=$found:$PATH
}

# Install what a package's lock file lists, unless it is there already.
install_node_packages() {
	local installed=$1/node_modules/.installed-lock.json

	use_node
	cmp -s "$1/package-lock.json" "$installed" && return
	echo "Installing the npm packages of $1." >&2
	in_package "$1" npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
	cp "$1/package-lock.json" "$installed"
}

build_typescript_client() {
	local built=$typescript_client/build/index.js

	install_node_packages "$typescript_client"
	[[ -e $built && -z $(find "$typescript_client/src" -newer "$built") ]] ||
		in_package "$typescript_client" tsc -p tsconfig.build.json >&2
}
