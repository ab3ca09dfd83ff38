package config

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	keyBytes = 32
	keyFile  = "secret.key"
)

var errKeyRequired = errors.New("FLOWAI_SECRET_KEY: required with PostgreSQL; make one with `openssl rand -hex 32`, keep it safe and give every process the same")

// Key returns the key that encrypts secrets at rest. Without the setting it is
// kept in the data folder, but only with SQLite: processes that share a
// PostgreSQL need not share a folder, and would each make up their own.
func (c Config) Key() ([]byte, error) {
	if c.SecretKey != nil {
		return c.SecretKey, nil
	}
	if c.usesPostgres() {
		return nil, errKeyRequired
	}
	path := c.KeyFile()
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = createKeyFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep the secret key in the data folder (check FLOWAI_DATA_DIR): %w", err)
	}
	key, err := parseKey(strings.TrimSpace(string(text)))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged; restore it from a backup, or set FLOWAI_SECRET_KEY to the key that it held", path)
	}
	return key, nil
}

// KeyFile is where the generated key is kept. It is empty if the key is a setting.
func (c Config) KeyFile() string {
	if c.SecretKey != nil {
		return ""
	}
	return filepath.Join(c.DataDir, keyFile)
}

// createKeyFile returns the file's content, which is another process's if that came first.
func createKeyFile(path string) ([]byte, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	if text, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return text, err
	}

	text := newKeyText()
	return text, writeKeyFile(path, text)
}

func newKeyText() []byte {
	key := make([]byte, keyBytes)
	_, _ = rand.Read(key) // never fails
	return []byte(hex.EncodeToString(key) + "\n")
}

// writeKeyFile renames, which keeps readers, who take no lock, from seeing half a key.
func writeKeyFile(path string, text []byte) error {
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a rename survive a power cut, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

func parseKey(text string) ([]byte, error) {
	key, err := hex.DecodeString(text)
	if err != nil || len(key) != keyBytes {
		return nil, errors.New("write exactly 64 hex digits; `openssl rand -hex 32` makes a key")
	}
	return key, nil
}
