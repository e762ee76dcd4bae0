# shellcheck shell=bash
# The example backend and client.  Source after common.sh.
#
# Its tests have these needs, besides Node.js:
# needs: chromium from chromium
# needs: plproxy.control from postgresql-MAJOR-plproxy
# needs: script from bsdutils

source test/lib/node.sh

web=examples/web

in_web() {
	in_package "$web" "$@"
}

build_web_client() {
	build_typescript_client
	install_node_packages "$web"
	in_web vite build --logLevel warn
}
