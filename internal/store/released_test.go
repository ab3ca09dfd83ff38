package store_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Databases that have run a migration never run it again, and a backup is loaded into the schema that its version had.
func TestNoReleasedMigrationIsChanged(t *testing.T) {
	t.Parallel()
	listed, err := os.ReadFile("testdata/released.sha256")
	check(t, err)
	released := strings.Split(strings.TrimSpace(string(listed)), "\n")
	names, err := filepath.Glob("migrations/*.sql")
	check(t, err)
	if len(names) < len(released) {
		t.Fatalf("%d migrations are released, and only %d are there", len(released), len(names))
	}
	for i, want := range released {
		text, err := os.ReadFile(names[i])
		check(t, err)
		// Git may check text out with Windows's line ends.
		if got := fmt.Sprintf("%x  %s", sha256.Sum256([]byte(strings.ReplaceAll(string(text), "\r\n", "\n"))), filepath.Base(names[i])); got != want {
			t.Errorf("a released migration is changed, or a new one is put before it; add one at the end instead\n got %s\nwant %s", got, want)
		}
	}
}
