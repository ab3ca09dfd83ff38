//go:build !linux

package collector

func unmapProgram() {}
