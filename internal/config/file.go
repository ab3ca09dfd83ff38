package config

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// plainKey is what is safe to repeat in an error: a mangled line can turn a
// password into a key.
var plainKey = regexp.MustCompile(`^[\w.-]{1,40}$`)

func fromFile(table []setting, path string) (layer, []error) {
	values := layer{}
	if path == "" {
		return values, nil
	}
	entries, err := readEntries(path)
	if err != nil {
		return values, []error{err}
	}
	var problems []error
	for _, entry := range entries {
		key := entry.Key.GetToken().Value
		origin := fmt.Sprintf("%s:%d", path, entry.Key.GetToken().Position.Line)
		if plainKey.MatchString(key) {
			origin += ": " + key
		}
		row := slices.IndexFunc(table, func(s setting) bool { return s.fileKey() == key })
		if row < 0 {
			problems = append(problems, fmt.Errorf("%s: unknown setting; %s", origin, suggestion(table, key)))
			continue
		}
		text, ok := textOf(entry.Value, table[row].name == roles || table[row].name == toolAllow || table[row].name == alertEmailTo)
		if !ok {
			problems = append(problems, fmt.Errorf("%s: write a single value, in quotes if it starts with a symbol", origin))
			continue
		}
		values[table[row].name] = value{text, origin}
	}
	return values, problems
}

func readEntries(path string) ([]*ast.MappingValueNode, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings file (check --config or %s): %w", fileEnv, err)
	}
	file, err := parser.ParseBytes([]byte(strings.ReplaceAll(string(content), "\r\n", "\n")), 0)
	if err != nil {
		// The library's own text quotes the lines around the mistake, secrets included.
		if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
			path = fmt.Sprintf("%s:%d", path, syntax.GetToken().Position.Line)
		}
		return nil, fmt.Errorf("%s: invalid YAML; check quotes and indentation, and that no key appears twice", path)
	}
	var entries []*ast.MappingValueNode
	for _, document := range file.Docs {
		switch body := document.Body.(type) {
		case nil:
		case *ast.MappingNode:
			entries = append(entries, body.Values...)
		default:
			return nil, fmt.Errorf("%s:%d: write one `key: value` on each line", path, body.GetToken().Position.Line)
		}
	}
	return entries, nil
}

// textOf returns a value as written, so that YAML cannot read a key of digits as a number.
func textOf(node ast.Node, allowList bool) (string, bool) {
	switch node := node.(type) {
	case *ast.NullNode:
		return "", true
	case *ast.LiteralNode:
		return strings.TrimSpace(node.Value.Value), true
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return node.GetToken().Value, true
	case *ast.SequenceNode:
		items := make([]string, len(node.Values))
		for i, item := range node.Values {
			var ok bool
			if items[i], ok = textOf(item, false); !ok {
				return "", false
			}
		}
		return strings.Join(items, ","), allowList
	default:
		return "", false
	}
}

// suggestion recognises a key spelt like the flag or the variable.
func suggestion(table []setting, key string) string {
	bare := strings.NewReplacer("flowai_", "", "-", "", "_", "", ".", "").Replace(strings.ToLower(key))
	for _, s := range table {
		if strings.EqualFold(s.fileKey(), bare) {
			return "write " + s.fileKey()
		}
	}
	return "remove it, or see docs/settings.md for the names"
}
