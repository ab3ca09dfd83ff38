#!/bin/sh
# usage: check-demo.sh [EXECUTABLE]
# Talks to the demo in an empty folder. With no executable, it installs one from a clone of
# the last commit, and removes the clone: what git ignores, or flowai reads from its source, is then missed.
set -eu
scratch=$(mktemp -d)
dev=
trap '[ -z "$dev" ] || kill "$dev"; wait; rm -rf "$scratch"' EXIT

if [ $# = 0 ]; then
	git clone --quiet "$(dirname "$0")/.." "$scratch/clone"
	(cd "$scratch/clone" && GOBIN=$scratch go install ./cmd/flowai)
	rm -rf "$scratch/clone"
else
	cp "$1" "$scratch/flowai"
fi
mkdir "$scratch/empty"
cd "$scratch/empty"

../flowai dev --http-addr 127.0.0.1:0 >../dev.log 2>&1 &
dev=$!
until grep -q 'flowai chat' ../dev.log; do
	kill -0 "$dev" 2>/dev/null || { dev=; cat ../dev.log >&2; exit 1; }
	sleep 0.1
done
echo oi | ../flowai chat >../chat.log
grep 'bot> Olá!' ../chat.log || { cat ../dev.log ../chat.log >&2; exit 1; }
