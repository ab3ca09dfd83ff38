// Package testserver starts throwaway Redis, PostgreSQL and S3 servers for tests.
//
// They are real processes, on loopback ports and in temporary folders, so a
// test can crash or freeze them. They stop when the test ends. A missing binary
// fails the test: a suite that skipped would look like proof and be none.
package testserver
