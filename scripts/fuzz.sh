#!/bin/sh
# usage: fuzz.sh TIME PACKAGE...
# Runs each fuzz target of the packages in turn, as `go test` takes only one. A
# finding is written to the package's testdata/fuzz, where the tests replay it.
set -eu
cd "$(dirname "$0")/.."
time=$1
shift

failed= ran=0
for folder in $(go list -f '{{.Dir}}' "$@" | sed "s|^$PWD|.|"); do
	for target in $(cat "$folder"/*_test.go 2>/dev/null | sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\)(.*/\1/p'); do
		echo "== $folder $target"
		ran=$((ran + 1))
		# By default a minute goes into shrinking each input that reaches new code.
		go test -vet=off "$folder" -run '^$' -fuzz "^$target\$" -fuzztime "$time" -fuzzminimizetime 20x || failed="$failed $folder:$target"
	done
done
[ "$ran" -gt 0 ] || { echo "There is no fuzz target in $*" >&2; exit 1; }
[ -z "$failed" ] || { echo "Failed:$failed" >&2; exit 1; }
