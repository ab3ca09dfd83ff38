package localredis

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	folderName = "redis"
	lockName   = "lock"
	urlName    = "url"

	// lockPatience lets a quick restart outwait the Redis of a killed flowai.
	lockPatience = 3 * time.Second
	pollInterval = 5 * time.Millisecond
)

// folder is the server's part of the data folder, held exclusively.
type folder struct {
	path string // absolute
	lock *os.File
}

// Find returns the URL of the embedded Redis that another process runs on dataDir.
func Find(dataDir string) (url string, ok bool) {
	path := filepath.Join(dataDir, folderName)
	lock, err := os.Open(filepath.Join(path, lockName))
	if err != nil {
		return "", false
	}
	defer lock.Close()
	// A crash leaves the URL behind, but not the lock.
	if free, err := tryLock(lock, false); free || err != nil {
		return "", false
	}
	content, err := os.ReadFile(filepath.Join(path, urlName))
	return string(content), err == nil
}

// HasData reports whether a Redis has ever kept its data in dataDir.
func HasData(dataDir string) bool {
	_, err := os.Stat(filepath.Join(dataDir, folderName, "appendonlydir"))
	return !errors.Is(err, fs.ErrNotExist)
}

func acquireFolder(ctx context.Context, dataDir string) (*folder, error) {
	f, err := openFolder(dataDir)
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder (check FLOWAI_DATA_DIR): %w", err)
	}
	if err = f.waitForLock(ctx); err == nil {
		err = f.removeURL()
	}
	if err != nil {
		_ = f.lock.Close()
		return nil, err
	}
	return f, nil
}

func openFolder(dataDir string) (*folder, error) {
	path, err := filepath.Abs(filepath.Join(dataDir, folderName))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(filepath.Join(path, lockName), os.O_RDWR|os.O_CREATE, 0o600)
	return &folder{path: path, lock: lock}, err
}

func (f *folder) waitForLock(ctx context.Context) error {
	giveUp := time.After(lockPatience)
	for {
		locked, err := tryLock(f.lock, true)
		if err != nil {
			return fmt.Errorf("lock %s: %w", f.lock.Name(), err)
		}
		if locked {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-giveUp:
			return fmt.Errorf("%w (%s); stop it, or choose another FLOWAI_DATA_DIR", ErrInUse, filepath.Dir(f.path))
		case <-time.After(pollInterval):
		}
	}
}

// writeURL renames, so that Find never reads half an address.
func (f *folder) writeURL(url string) error {
	path := filepath.Join(f.path, urlName)
	if err := os.WriteFile(path+".new", []byte(url), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func (f *folder) removeURL() error {
	if err := os.Remove(filepath.Join(f.path, urlName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f *folder) release() error { return errors.Join(f.removeURL(), f.lock.Close()) }
