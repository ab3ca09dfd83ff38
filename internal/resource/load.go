package resource

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Load reads and validates the resources in files and folders. Folders are
// searched at every depth for .yaml, .yml and .json files that are neither
// hidden nor flow tests.
// A file that is named twice is read once.
//
// It returns either every document or an error that holds every fault, one
// "file:line: cause" a line. Finding no resource at all is a fault.
func Load(paths []string, env LookupEnv) ([]Document, error) {
	l := &loader{env: env, seen: map[string]bool{}}
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil:
			l.fail(path, err)
		case info.IsDir():
			l.folder(os.DirFS(path), path)
		default:
			l.file(os.DirFS(filepath.Dir(path)), filepath.Base(path), path)
		}
	}
	return l.result(strings.Join(paths, ", "))
}

// LoadFS is [Load] for a whole file system.
func LoadFS(fsys fs.FS, env LookupEnv) ([]Document, error) {
	l := &loader{env: env, seen: map[string]bool{}}
	l.folder(fsys, ".")
	return l.result(".")
}

// LoadFile is [Load] for one file that is already open.
func LoadFile(name string, r io.Reader, env LookupEnv) ([]Document, error) {
	l := &loader{}
	l.documents, l.errors = readFile(name, r, env)
	return l.result(name)
}

// IsTestFile reports whether a file's name marks it as holding flow tests.
func IsTestFile(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".test.yaml") || strings.HasSuffix(name, ".test.yml")
}

type loader struct {
	env       LookupEnv
	seen      map[string]bool // by absolute path
	documents []Document
	errors    []*Error
}

// folder reads all of fsys, which the user knows as root.
func (l *loader) folder(fsys fs.FS, root string) {
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		shown := filepath.Join(root, name)
		switch {
		case err != nil:
			l.fail(shown, err)
		case name != "." && strings.HasPrefix(d.Name(), "."):
			if d.IsDir() {
				return fs.SkipDir
			}
		case !d.IsDir() && !IsTestFile(name) && slices.Contains([]string{".yaml", ".yml", ".json"}, extension(name)):
			l.file(fsys, name, shown)
		}
		return nil
	})
	if err != nil {
		l.fail(root, err)
	}
}

func (l *loader) file(fsys fs.FS, name, shown string) {
	if absolute, err := filepath.Abs(shown); err == nil {
		if l.seen[absolute] {
			return
		}
		l.seen[absolute] = true
	}
	f, err := fsys.Open(name)
	if err != nil {
		l.fail(shown, err)
		return
	}
	defer func() { _ = f.Close() }()
	documents, found := readFile(shown, f, l.env)
	l.documents = append(l.documents, documents...)
	l.errors = append(l.errors, found...)
}

func (l *loader) fail(path string, err error) {
	l.errors = append(l.errors, &Error{File: path, Cause: withoutPath(err).Error()})
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func (l *loader) result(searched string) ([]Document, error) {
	if err := join(append(l.errors, findDuplicates(l.documents)...)); err != nil {
		return nil, err
	}
	if len(l.documents) == 0 {
		return nil, &Error{File: searched, Cause: "no resources found: they are read from .yaml, .yml and .json files"}
	}
	return l.documents, nil
}
