#!/bin/sh
# Puts the pinned golangci-lint in .tools/bin, unless it is there already.
set -eu
cd "$(dirname "$0")/.."

version=2.12.2
tools=$PWD/.tools
linter=$tools/bin/golangci-lint
# conda-forge's build does not know its own version, so a file records it.
stamp=$tools/golangci-lint.version

if [ -x "$linter" ] && grep -qsxF "$version" "$stamp"; then
	exit 0
fi
mkdir -p "$tools/bin"
rm -rf "$linter" "$stamp" "$tools/golangci-lint"

echo "Installing golangci-lint $version into .tools."
if command -v micromamba >/dev/null &&
	micromamba create --yes --quiet --prefix "$tools/golangci-lint" -c conda-forge "golangci-lint=$version"; then
	ln -s ../golangci-lint/bin/golangci-lint "$linter"
else
	echo "Compiling it from source; this takes a few minutes."
	GOBIN=$tools/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
echo "$version" >"$stamp"
