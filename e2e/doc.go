// Package e2e tests the built flowai binary: real processes, on real Redis,
// PostgreSQL and SQLite, with the sandbox as Meta.
//
// The harness is in the files named harness_*_test.go; start at newWorld.
// Go's test cache does not see the binary's sources, so run with -count=1.
// With -race-binary, the processes run under the race detector.
package e2e
