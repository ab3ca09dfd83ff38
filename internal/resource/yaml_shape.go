package resource

import "github.com/goccy/go-yaml/token"

// checkShape enforces the limits on a document before it is parsed. The time
// that go-yaml's parser takes grows with the square of the nesting, of the
// keys in one map and of the empty values, so afterwards would be too late.
func checkShape(tokens token.Tokens) *Error {
	var s shape
	for i, t := range tokens {
		s.step(tokens, i)
		switch line := t.Position.Line; {
		case len(s.open) > MaxDepth:
			return errTooDeep(line)
		case len(s.open) > 0 && s.top().keys > MaxMapKeys:
			return errTooManyKeys(line)
		case t.Type == token.MappingValueType && i > 0 && len(tokens[i-1].Value) > MaxKeyBytes:
			return errKeyTooLong(line)
		case s.empty > MaxEmptyValues:
			return errorAt(line, "more than %d keys or list items have no value", MaxEmptyValues)
		}
	}
	return nil
}

// shape follows the collections that are open at each token.
type shape struct {
	open     []collection
	brackets int // how many of them are in { } or [ ]
	empty    int
	// keyColumn is the column at which the latest key starts, with any anchor or tag.
	keyColumn int
}

type collection struct {
	column   int // zero in brackets
	isList   bool
	keys     int
	hasValue bool // whether the latest key or dash is known to have a value
}

func (s *shape) top() *collection { return &s.open[len(s.open)-1] }

func (s *shape) step(tokens token.Tokens, i int) {
	t := tokens[i]
	if i == 0 || tokens[i-1].Position.Line != t.Position.Line || tokens[i-1].Type == token.SequenceEntryType {
		s.keyColumn = t.Position.Column
	}
	switch t.Type {
	case token.MappingStartType, token.SequenceStartType:
		s.fill()
		s.brackets++
		s.open = append(s.open, collection{isList: t.Type == token.SequenceStartType})
	case token.CollectEntryType, token.MappingEndType, token.SequenceEndType:
		s.endBracketedEntry(tokens, i)
	case token.SequenceEntryType:
		s.beginEntry(t.Position.Column, true)
	case token.MappingKeyType:
		s.beginEntry(t.Position.Column, false)
	case token.MappingValueType:
		s.beginEntry(s.keyColumn, false)
	default:
		isKey := i+1 < len(tokens) && tokens[i+1].Type == token.MappingValueType
		isProperty := t.Type == token.AnchorType || t.Type == token.TagType || i > 0 && tokens[i-1].Type == token.AnchorType
		if !isKey && !isProperty && (s.brackets == 0 || s.top().isList || tokens[i-1].Type == token.MappingValueType) {
			s.fill()
		}
	}
}

// fill notes that the latest key or dash has a value.
func (s *shape) fill() {
	if len(s.open) > 0 {
		s.top().hasValue = true
	}
}

func (s *shape) endEntry() {
	if !s.top().hasValue {
		s.empty++
	}
	s.top().hasValue = false
}

func (s *shape) endBracketedEntry(tokens token.Tokens, i int) {
	if s.brackets == 0 {
		return
	}
	for s.top().column != 0 {
		s.open = s.open[:len(s.open)-1]
	}
	if before := tokens[i-1].Type; before != token.MappingStartType && before != token.SequenceStartType && before != token.CollectEntryType {
		s.endEntry()
	}
	if tokens[i].Type != token.CollectEntryType {
		s.brackets--
		s.open = s.open[:len(s.open)-1]
	}
}

// beginEntry handles a key or a dash, whose column says which collection it is in.
func (s *shape) beginEntry(column int, isList bool) {
	column = max(column, 1)
	if s.brackets > 0 && !isList {
		s.top().keys++
		return
	}
	// A list may stand at the column of its key, and then ends at the next key.
	for len(s.open) > 0 && (s.top().column > column || s.top().column == column && s.top().isList && !isList) {
		s.endEntry()
		s.open = s.open[:len(s.open)-1]
	}
	if len(s.open) > 0 && s.top().column == column && s.top().isList == isList {
		s.endEntry()
	} else {
		s.fill()
		s.open = append(s.open, collection{column: column, isList: isList})
	}
	if !isList {
		s.top().keys++
	}
}
