package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

const previousKeys = "previous-secret-keys"

// PreviousKeysFile is where a rotation puts the generated key that it replaces.
func (c Config) PreviousKeysFile() string { return filepath.Join(c.DataDir, "previous.keys") }

// PreviousKeys returns the keys that only decrypt: those of the setting, and those in the data folder.
func (c Config) PreviousKeys() ([][]byte, error) {
	if c.KeyFile() == "" {
		return c.PreviousSecretKeys, nil
	}
	text, err := readIfThere(c.PreviousKeysFile())
	if err != nil {
		return nil, err
	}
	kept, err := parseKeys(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", c.PreviousKeysFile(), err)
	}
	return slices.Concat(c.PreviousSecretKeys, kept), nil
}

// ReplaceKeyFile generates a key in place of the one in the data folder. That
// goes among the previous keys first, so none is lost wherever this is cut short.
func (c Config) ReplaceKeyFile() error {
	lock := flock.New(c.KeyFile() + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	old, err := os.ReadFile(c.KeyFile())
	if err != nil {
		return err
	}
	older, err := readIfThere(c.PreviousKeysFile())
	if err != nil {
		return err
	}
	if err := writeKeyFile(c.PreviousKeysFile(), append([]byte(strings.TrimSpace(string(old))+"\n"), older...)); err != nil {
		return err
	}
	return writeKeyFile(c.KeyFile(), newKeyText())
}

func readIfThere(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

func parseKeys(text string) (keys [][]byte, err error) {
	for i, digits := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		key, err := parseKey(digits)
		if err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
		keys = append(keys, key)
	}
	return keys, nil
}
