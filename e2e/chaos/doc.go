// Package chaos runs the mixed day of `flowai bench` on real processes while it
// breaks them, their stores, their network and Meta, and then audits the day.
//
// `go test` makes a short run with a fixed seed, and `make chaos` a long one.
// docs/proving.md lists the faults.
package chaos
