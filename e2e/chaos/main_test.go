//go:build unix

package chaos

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
)

var (
	seed     = flag.Uint64("seed", 1, "decides the order of the faults, their victims, and what the customers do")
	duration = flag.Duration("duration", 0, "go on with further rounds of faults for this long")
	mutate   = flag.Bool("mutate", false, "build and run flowai without each guarantee")
	keep     = flag.Bool("keep", false, "leave the logs of the processes and the customers behind")
)

// binary is the flowai under test.
var binary string

func TestMain(m *testing.M) {
	flag.StringVar(&binary, "binary", "", "the absolute path of a flowai to test, in place of one built from this source")
	// The days mostly wait.
	_ = flag.Set("test.parallel", "3")
	flag.Parse()
	choreo.SetClientLog(zap.NewNop())
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	if binary != "" {
		m.Run()
		return nil
	}
	dir, err := os.MkdirTemp("", "flowai-chaos-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if binary, err = build(dir); err == nil {
		m.Run()
	}
	return err
}

func build(dir string, flags ...string) (string, error) {
	path := filepath.Join(dir, "flowai")
	args := append(append([]string{"build", "-buildvcs=false", "-o", path}, flags...), "../../cmd/flowai")
	if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build flowai: %w\n%s", err, output)
	}
	return path, nil
}
