#!/bin/sh
# Puts the pinned golangci-lint in .tools/bin, unless it is there already.
set -eu
cd "$(dirname "$0")/.."

version=2.12.2
tools=$PWD/.tools

if "$tools/bin/golangci-lint" version --short 2>/dev/null | grep -qxE "v?$version"; then
	exit 0
fi
mkdir -p "$tools/bin"
rm -rf "$tools/bin/golangci-lint" "$tools/golangci-lint"

# A prebuilt package takes seconds; compiling the linter takes minutes.
if command -v micromamba >/dev/null; then
	echo "Installing golangci-lint $version into .tools, from conda-forge."
	if micromamba create --yes --quiet --prefix "$tools/golangci-lint" -c conda-forge "golangci-lint=$version"; then
		ln -s ../golangci-lint/bin/golangci-lint "$tools/bin/golangci-lint"
		exit 0
	fi
fi
echo "Compiling golangci-lint $version into .tools; this takes a few minutes."
GOBIN=$tools/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
