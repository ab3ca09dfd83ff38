#!/bin/sh
# usage: dist.sh VERSION SYSTEM/ARCHITECTURE...
# Builds a static executable for each platform, and packs it with the manual and the deployment files.
set -eu
cd "$(dirname "$0")/.."
version=$1
shift

rm -rf dist
for platform; do
	system=${platform%/*} architecture=${platform#*/}
	name=flowai-$version-$system-$architecture
	echo "Building $name"
	mkdir -p "dist/$name"
	CGO_ENABLED=0 GOOS=$system GOARCH=$architecture go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/flowai
	# Only what is committed: a .env with passwords may lie beside the deployment files.
	git ls-files -z README.md Dockerfile web/console/README.md docs configs ':!*.go' | tar -c -f - --null -T - | tar -x -f - -C "dist/$name"
	if [ "$system" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -czf "dist/$name.tar.gz" -C dist "$name"
	fi
	rm -r "dist/$name"
done

cd dist
if command -v sha256sum >/dev/null; then sha256sum flowai-*; else shasum -a 256 flowai-*; fi >SHA256SUMS
cat SHA256SUMS
