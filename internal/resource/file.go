package resource

import (
	"bytes"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// readFile returns the documents of a file, valid or not, and all its faults.
func readFile(name string, r io.Reader, env LookupEnv) ([]Document, []*Error) {
	text, err := readText(r)
	if err != nil {
		err.File = name
		return nil, []*Error{err}
	}
	roots, found := parseText(name, text)
	var documents []Document
	for _, root := range roots {
		written := []entry{{value: root}}
		if root.kind == listNode {
			written = root.children
		}
		for _, e := range written {
			if e.value.kind == nullNode {
				continue
			}
			d, faults := readDocument(name, e.value, env)
			found = append(found, faults...)
			if d.Resource != nil {
				documents = append(documents, d)
			}
		}
	}
	suspect := linesWithHardSpaces(text)
	for _, e := range found {
		e.File = name
		if suspect[e.Line] {
			e.Cause += " (this line has a non-breaking space, which does not count as a space)"
		}
	}
	return documents, found
}

// linesWithHardSpaces finds what a paste from a web page leaves, and no editor shows.
func linesWithHardSpaces(text []byte) map[int]bool {
	lines := map[int]bool{}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; bytes.ContainsRune(line, '\u00a0') {
			lines[number] = true
		}
	}
	return lines
}

func parseText(name string, text []byte) ([]*node, []*Error) {
	if extension(name) != ".json" {
		return parseYAML(string(text))
	}
	root, err := parseJSON(text)
	if err != nil {
		return nil, []*Error{err}
	}
	return []*node{root}, nil
}

// readText returns UTF-8 whose every line ends in \n.
func readText(r io.Reader) ([]byte, *Error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, errorAt(0, "%v", withoutPath(err))
	}
	if len(raw) > MaxFileBytes {
		return nil, errorAt(0, "the file is larger than %d MiB: split it", MaxFileBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, errorAt(0, "%v", err)
	}
	// YAML reads all three line ends alike, but go-yaml miscounts lines after \r.
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, errorAt(number, "this is not UTF-8 text: save the file as UTF-8")
		}
	}
	return text, nil
}
