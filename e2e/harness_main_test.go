//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var raceBinary = flag.Bool("race-binary", false, "build flowai with the race detector")

// binary is the flowai under test.
var binary string

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them than there are cores can run at once.
	_ = flag.Set("test.parallel", "6")
	flag.Parse()
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "flowai-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "flowai")
	build := exec.Command("go", "build", fmt.Sprintf("-race=%t", *raceBinary), "-buildvcs=false", "-o", binary, "../cmd/flowai")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build flowai: %w\n%s", err, output)
	}
	defer wholeRun.end()
	m.Run()
	return nil
}
