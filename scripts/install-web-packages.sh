#!/bin/sh
# Installs web/'s npm packages, unless those of its lock file are there already.
set -eu
cd "$(dirname "$0")/../web"

if ! node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 20 || a === 20 && b >= 19 ? 0 : 1)' 2>/dev/null; then
	echo "Building or testing web/ needs Node.js 20.19 or later, with npm. \`make build\` and \`make test-go\` do not." >&2
	exit 1
fi

stamp=node_modules/.installed-lock.json
if ! cmp -s package-lock.json $stamp; then
	echo "Installing the npm packages into web/node_modules."
	npm ci --no-audit --no-fund
	cp package-lock.json $stamp
fi
