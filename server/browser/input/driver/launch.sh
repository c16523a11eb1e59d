# Stands in for Node and Playwright's cli.js, which playwright-go runs twice: to ask for the version, and to serve.
if [ "$1" = --version ]; then
	echo "$DIWALL_DRIVER_VERSION"
	exit
fi
# The driver reaches no network, and must log nothing of what is typed.
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS DEBUG DEBUG_FILE PWDEBUG
exec "$DIWALL_DRIVER_NODE" --v8-pool-size=1 "${0%/*}/launch.cjs" "$@"
