//go:build unix

package localredis

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
)

const oldestMajorVersion = 7

var versionPattern = regexp.MustCompile(`v=((\d+)\.\S+)`)

// findBinary returns the first server program on PATH that is recent enough.
func findBinary(ctx context.Context) (string, error) {
	found := "none is on PATH"
	for _, name := range []string{"redis-server", "valkey-server"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		output, _ := exec.CommandContext(ctx, path, "--version").Output()
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		version := versionPattern.FindStringSubmatch(string(output))
		if version == nil {
			found = path + " does not tell its version"
			continue
		}
		if major, _ := strconv.Atoi(version[2]); major >= oldestMajorVersion {
			return path, nil
		}
		found = path + " is version " + version[1]
	}
	return "", fmt.Errorf("%w (%s); install version %d.0 or later, or set FLOWAI_REDIS_URL", ErrNotInstalled, found, oldestMajorVersion)
}

// Installed reports, as ErrNotInstalled, why Start would find nothing to run.
func Installed(ctx context.Context) error {
	_, err := findBinary(ctx)
	return err
}
