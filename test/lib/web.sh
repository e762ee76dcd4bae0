# shellcheck shell=bash
# The example backend and client.  Source after common.sh.
#
# Its tests have these needs, besides Node.js:
# needs: chromium from chromium
# needs: plproxy.control from postgresql-MAJOR-plproxy
# needs: script from bsdutils

web=examples/web

# Run a command in the example's directory, with its packages' programs on PATH.
in_web() {
	env -C "$web" PATH="$PWD/$web/node_modules/.bin:$PATH" "$@"
}

# Put a Node.js that is new enough on PATH.
use_node() {
	local found

	found=$(test/lib/find-node) || die "the example ${found:-has no Node.js}"
	[[ $(command -v node) == "$found/node" ]] || PATH=$found:$PATH
}

# Install the lock file's packages, unless they are there already.
install_web_packages() {
	local installed=$web/node_modules/.installed-lock.json

	use_node
	cmp -s "$web/package-lock.json" "$installed" && return
	echo "Installing the example's npm packages."
	in_web npm ci --no-audit --no-fund --loglevel=error
	cp "$web/package-lock.json" "$installed"
}

build_web_client() {
	install_web_packages
	in_web vite build --logLevel warn
}
