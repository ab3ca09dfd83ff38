package importer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Bounds on what is imported at once.
const (
	MaxFiles = 200
	// MaxBytes is for all the files together.
	MaxBytes = 32 << 20
	// MaxDepth is how deeply the lists and objects of a file may nest.
	MaxDepth = 100
)

// File is an export. By the time that a converter gets it, Data is a JSON
// object in UTF-8, with no byte order mark and no deeper than [MaxDepth].
type File struct {
	Name string
	Data []byte
}

// Stem is the file's name without its folder and extension.
func (f File) Stem() string {
	base := path.Base(strings.ReplaceAll(f.Name, `\`, "/"))
	return strings.TrimSuffix(base, path.Ext(base))
}

// Decode reads the file into a value. Its error names the file and the line.
func (f File) Decode(into any) error {
	err := json.Unmarshal(f.Data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %s cannot be a JSON %s", f.Name, f.line(wrong.Offset), cmp.Or(wrong.Field, "an export"), wrong.Value)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: not valid JSON: %w", f.Name, f.line(broken.Offset), err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

func (f File) line(offset int64) int {
	return 1 + bytes.Count(f.Data[:min(int(offset), len(f.Data))], []byte("\n"))
}

// sortOut gives the files of each format, without repeats.
func (j *Job) sortOut(formats []Format, files []File) ([][]File, error) {
	if err := checkAmount(files); err != nil {
		return nil, err
	}
	files = slices.SortedFunc(slices.Values(files), func(a, b File) int {
		return cmp.Or(strings.Compare(a.Stem(), b.Stem()), strings.Compare(a.Name, b.Name), bytes.Compare(a.Data, b.Data))
	})
	sorted := make([][]File, len(formats))
	seen := map[[sha256.Size]byte]string{}
	var faults []error
	for _, file := range files {
		file, format, err := identify(formats, file)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		sum := sha256.Sum256(file.Data)
		if first, repeated := seen[sum]; repeated {
			j.Report(Finding{File: file.Name, Problem: fmt.Sprintf("It is the same as %s, and was imported once.", first)})
			continue
		}
		seen[sum] = file.Name
		sorted[format] = append(sorted[format], file)
	}
	return sorted, errors.Join(faults...)
}

func checkAmount(files []File) error {
	if len(files) > MaxFiles {
		return fmt.Errorf("%d files are too many: import up to %d at once", len(files), MaxFiles)
	}
	total := 0
	for _, file := range files {
		if total += len(file.Data); total > MaxBytes {
			return fmt.Errorf("%s: too large: the files of one import may have %d MiB in all", file.Name, MaxBytes>>20)
		}
	}
	return nil
}

// identify returns the file in UTF-8, and the index of its format.
func identify(formats []Format, file File) (File, int, error) {
	var names []string
	for _, format := range formats {
		names = append(names, format.Name)
	}
	stranger := "not an export of " + strings.Join(names, " or ")
	var err error
	if file.Data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file.Data); err != nil {
		return file, 0, fmt.Errorf("%s: %w", file.Name, err)
	}
	switch text := bytes.TrimSpace(file.Data); {
	case len(text) == 0:
		return file, 0, fmt.Errorf("%s: the file is empty", file.Name)
	case text[0] != '{':
		return file, 0, fmt.Errorf("%s: %s: it holds no JSON object", file.Name, stranger)
	case tooDeep(text):
		return file, 0, fmt.Errorf("%s: its lists and objects nest more than %d deep", file.Name, MaxDepth)
	}
	var fields map[string]json.RawMessage
	if err := file.Decode(&fields); err != nil {
		return file, 0, err
	}
	format := slices.IndexFunc(formats, func(f Format) bool { return f.Recognises(fields) })
	if format < 0 {
		return file, 0, fmt.Errorf("%s: %s", file.Name, stranger)
	}
	return file, format, nil
}

func tooDeep(text []byte) bool {
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= MaxDepth; i++ {
		switch char := text[i]; {
		case char == '"':
			quoted = !quoted
		case quoted && char == '\\':
			i++
		case quoted:
		case char == '{' || char == '[':
			depth++
		case char == '}' || char == ']':
			depth--
		}
	}
	return depth > MaxDepth
}
