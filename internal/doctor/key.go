package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/flowai/flowai/internal/config"
)

type secretKey struct {
	value    []byte
	previous [][]byte
	// file is empty if the key is a setting.
	file string
	err  error
}

func readKey(cfg config.Config) (key secretKey) {
	// Key would make the file that is missing.
	if cfg.SecretKey == nil {
		key.file = filepath.Join(cfg.DataDir, "secret.key")
		if _, key.err = os.Stat(key.file); key.err != nil {
			return key
		}
	}
	if key.value, key.err = cfg.Key(); key.err == nil {
		key.previous, key.err = cfg.PreviousKeys()
	}
	return key
}

// orAny lets all that is not secret be read without the key.
func (k secretKey) orAny() []byte {
	if k.err != nil {
		return make([]byte, 32)
	}
	return k.value
}

func (e *exam) checkKey(ctx context.Context) Report {
	const ifLost = "If it is lost, see \"A lost key\" in docs/keys.md."
	k := e.key
	if errors.Is(k.err, fs.ErrNotExist) && e.needData() != "" {
		return say(Skipped, "there is none yet; the first start makes %s", k.file)
	}
	if k.err != nil {
		return say(Failure, "the key cannot be read: %v", k.err).remedy("Run this as the user that runs flowai, put the file back, or set FLOWAI_SECRET_KEY. %s", ifLost)
	}
	report := k.checkFile()
	if reason := e.needData(); reason != "" {
		return append(report, say(Skipped, "%s", reason)...)
	}
	switch opened, closed, err := e.database.store.TryKey(ctx); {
	case err != nil:
		return append(report, unanswered(err)...)
	case closed > 0:
		return append(report, say(Failure, "the key does not open %d of the %d stored secrets", closed, opened+closed).
			remedy("Set FLOWAI_SECRET_KEY to the key that this database was set up with. %s", ifLost)...)
	default:
		return report.orElse("the key opens every stored secret: %d", opened)
	}
}

func (k secretKey) checkFile() Report {
	// Windows has no such bits.
	if info, err := os.Stat(k.file); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return say(Warning, "%s is open to other users: its mode is %o", k.file, info.Mode().Perm()).remedy("Give it the mode 600, with chmod.")
	}
	return nil
}
