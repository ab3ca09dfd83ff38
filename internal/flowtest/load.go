package flowtest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/resource"
)

// Load reads the resources and the tests in files and folders. If paths name
// test files, only those are read; if they name nothing else, the resources
// are those of the files' folders. Finding no test is an error.
func Load(paths []string, env resource.LookupEnv) ([]resource.Document, []Test, error) {
	var files, others, beside []string
	for _, path := range paths {
		if resource.IsTestFile(path) {
			files, beside = append(files, filepath.Clean(path)), append(beside, filepath.Dir(path))
		} else {
			others = append(others, path)
		}
	}
	if others == nil {
		others = beside
	}
	documents, err := resource.Load(others, env)
	if err != nil {
		return nil, nil, err
	}
	if files == nil {
		if files, err = findTestFiles(others); err != nil {
			return nil, nil, err
		}
	}
	slices.Sort(files)
	var tests []Test
	for _, file := range slices.Compact(files) {
		read, faults := readFile(file)
		tests, err = append(tests, read...), errors.Join(err, faults)
	}
	if err == nil && len(tests) == 0 {
		err = fmt.Errorf("%s: no tests found: they are read from files named like menu.test.yaml", strings.Join(paths, ", "))
	}
	return documents, tests, err
}

func findTestFiles(paths []string) (files []string, err error) {
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			continue
		}
		err = errors.Join(err, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case name != "." && strings.HasPrefix(d.Name(), "."):
				if d.IsDir() {
					return fs.SkipDir
				}
			case !d.IsDir() && resource.IsTestFile(name):
				files = append(files, filepath.Join(root, name))
			}
			return nil
		}))
	}
	return files, err
}

func readFile(name string) ([]Test, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, &resource.Error{File: name, Cause: errors.Unwrap(err).Error()}
	}
	defer f.Close()
	return Read(name, f)
}

// Read reads the tests of one file.
func Read(name string, r io.Reader) ([]Test, error) {
	scripts, err := resource.Read[script](name, r)
	if err != nil {
		return nil, err
	}
	if len(scripts) == 0 {
		return nil, &resource.Error{File: name, Cause: "holds no test"}
	}
	tests := make([]Test, len(scripts))
	for i, s := range scripts {
		tests[i] = Test{name, s}
		err = errors.Join(err, tests[i].validate())
	}
	return tests, err
}
