package config

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestRacingStartsAgreeOnOneGeneratedKey(t *testing.T) {
	c := Config{DataDir: filepath.Join(t.TempDir(), "new"), DatabaseURL: "sqlite://flowai.db"}
	keys := make([][]byte, 16)
	var starts sync.WaitGroup
	for i := range keys {
		starts.Go(func() {
			var err error
			if keys[i], err = c.Key(); err != nil {
				t.Error(err)
			}
		})
	}
	starts.Wait()

	later, err := c.Key()
	if err != nil || len(later) != keyBytes {
		t.Fatalf("%d bytes, %v", len(later), err)
	}
	for _, key := range keys {
		if !bytes.Equal(key, later) {
			t.Fatal("two starts got different keys")
		}
	}
	if info, err := os.Stat(filepath.Join(c.DataDir, keyFile)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key file is not private: %v, %v", info, err)
	}
}

func TestADamagedKeyFileIsNotReplaced(t *testing.T) {
	c := Config{DataDir: t.TempDir()}
	path := filepath.Join(c.DataDir, keyFile)
	if err := os.WriteFile(path, []byte("abc"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Key(); err == nil || !strings.Contains(err.Error(), "restore it") {
		t.Errorf("got %v", err)
	}
	if got := readFile(t, path); got != "abc" {
		t.Errorf("the file now holds %q", got)
	}
}

func TestPostgresTakesItsKeyOnlyFromTheSetting(t *testing.T) {
	c := Config{DataDir: t.TempDir(), DatabaseURL: "postgres://db/flowai"}
	if _, err := c.Key(); !errors.Is(err, errKeyRequired) {
		t.Errorf("without the setting: %v", err)
	}
	c.SecretKey = bytes.Repeat([]byte{7}, keyBytes)
	if key, err := c.Key(); err != nil || !bytes.Equal(key, c.SecretKey) {
		t.Errorf("with the setting: %x, %v", key, err)
	}
}
