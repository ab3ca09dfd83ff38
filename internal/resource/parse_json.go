package resource

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
)

// parseJSON reads one JSON value.
func parseJSON(data []byte) (*node, *Error) {
	// Unlike the tokens below, this check gives the right offset of any fault.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, errorAt(lineAt(data, max(int(syntax.Offset)-1, 0)), "not valid JSON: %v", syntax)
	}
	p := &jsonParser{data: data, decoder: json.NewDecoder(bytes.NewReader(data)), line: 1}
	p.decoder.UseNumber()
	return p.value(0)
}

func lineAt(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

type jsonParser struct {
	data    []byte
	decoder *json.Decoder
	offset  int64 // how far lines have been counted
	line    int
}

func (p *jsonParser) next() (json.Token, *Error) {
	token, err := p.decoder.Token()
	if err != nil {
		return nil, errorAt(p.line, "not valid JSON: %v", err)
	}
	end := p.decoder.InputOffset()
	p.line += bytes.Count(p.data[p.offset:end], []byte("\n"))
	p.offset = end
	return token, nil
}

func (p *jsonParser) value(depth int) (*node, *Error) {
	token, err := p.next()
	if err != nil {
		return nil, err
	}
	switch t := token.(type) {
	case string:
		return &node{kind: textNode, line: p.line, text: t}, nil
	case bool:
		return &node{kind: boolNode, line: p.line, text: strconv.FormatBool(t)}, nil
	case json.Number:
		return &node{kind: numberNode, line: p.line, text: t.String()}, nil
	case json.Delim:
		if t == '[' {
			return p.collection(listNode, depth+1)
		}
		return p.collection(mapNode, depth+1)
	}
	return &node{kind: nullNode, line: p.line}, nil
}

func (p *jsonParser) collection(kind nodeKind, depth int) (*node, *Error) {
	if depth > MaxDepth {
		return nil, errTooDeep(p.line)
	}
	n := &node{kind: kind, line: p.line}
	for p.decoder.More() {
		first, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		child := entry{line: first.line, value: first}
		if kind == mapNode {
			if len(n.children) == MaxMapKeys {
				return nil, errTooManyKeys(first.line)
			}
			if child.key = first.text; len(child.key) > MaxKeyBytes {
				return nil, errKeyTooLong(first.line)
			}
			if child.value, err = p.value(depth); err != nil {
				return nil, err
			}
		}
		n.children = append(n.children, child)
	}
	_, err := p.next()
	return n, err
}
