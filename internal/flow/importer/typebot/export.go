package typebot

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// export is a bot as Typebot writes it, less what only its web page uses.
type export struct {
	ID        string
	Version   scalar
	Name      string
	Events    []event
	Groups    []group
	Edges     []edge
	Variables []declaration
	Settings  struct {
		General struct {
			SystemMessages struct{ InvalidMessage string }
		}
		WhatsApp struct {
			IsEnabled            bool
			SessionExpiryTimeout scalar
			StartCondition       condition
		}
	}
}

type event struct {
	Type             string
	OutgoingEdgeID   string
	GraphCoordinates point
	Options          struct {
		Command                                                     string
		ResumeAfter                                                 bool
		ContentVariableID, InputNameVariableID, InputTypeVariableID string
	}
}

type group struct {
	ID               string
	Title            string
	GraphCoordinates point
	Blocks           []step
}

type point struct{ X, Y coordinate }

// coordinate is 0 where it is no number, which is no reason to refuse a bot.
type coordinate float64

func (c *coordinate) UnmarshalJSON(data []byte) error {
	if number, ok := scalar(bytes.Trim(data, `"`)).number(); ok {
		*c = coordinate(number)
	}
	return nil
}

// step is one of Typebot's blocks, of which one of ours holds several. Its
// parts are read by its type, so that a fault in them costs only that step.
type step struct {
	ID                      string
	Type                    string
	OutgoingEdgeID          string
	Content, Options, Items json.RawMessage
}

const maxStepBytes = 512 << 10

func (s step) isTooLarge() bool { return len(s.Content)+len(s.Options)+len(s.Items) > maxStepBytes }

type edge struct {
	ID string
	To target
}

type target struct{ GroupID, BlockID string }

type declaration struct {
	ID, Name string
	Value    any
}

// scalar is a field that has been a text in one version and a number in another.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '{':
		return &json.UnmarshalTypeError{Value: "object", Type: reflect.TypeFor[scalar]()}
	case '[':
		return &json.UnmarshalTypeError{Value: "array", Type: reflect.TypeFor[scalar]()}
	case '"', 'n':
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(bytes.Clone(data))
	return nil
}

func (s scalar) number() (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(string(s)), 64)
	return number, err == nil && math.Abs(number) <= 1<<53
}
