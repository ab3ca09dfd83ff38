package tape

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
)

// Translate gives a stream's event in the interpreter's terms.
func Translate(e event.Flow) (flow.Event, error) {
	var variables flow.Values
	if len(e.Variables) > 0 {
		if err := json.Unmarshal(e.Variables, &variables); err != nil {
			return flow.Event{}, fmt.Errorf("variables: %w", err)
		}
	}
	returned := func(from string) (flow.Event, error) {
		return flow.Event{Returned: &flow.Returned{From: from, Outcome: e.Outcome, Tags: e.Tags, Values: variables, Error: e.Error}}, nil
	}
	switch e.Kind {
	case event.KindUserInput:
		in := e.Input
		if in == nil {
			return flow.Event{}, errors.New("the event has no input")
		}
		return flow.Event{Input: &flow.Input{
			ID: in.ProviderID, Type: in.Type, Text: in.Text, Choice: in.Choice,
			Media: in.Media, Location: in.Location, Referral: in.Referral, Form: in.Form,
		}}, nil
	case event.KindTimer, event.KindAsideTimer:
		return flow.Event{Timer: true}, nil
	case event.KindExternalEvent:
		// Inside Values, the data keeps its integers.
		var wrapped flow.Values
		var err error
		if len(e.Data) > 0 {
			err = json.Unmarshal([]byte(`{"data":`+string(e.Data)+`}`), &wrapped)
		}
		return flow.Event{Outside: &flow.Outside{Key: e.Key, Data: wrapped["data"]}}, err
	case event.KindHumanSessionEnded:
		return returned(flow.HandoffHuman)
	case event.KindAgentSessionEnded:
		return returned(flow.HandoffAgent)
	case event.KindExternalJump:
		return flow.Event{Jump: &flow.Jump{Flow: e.Flow, Block: e.Block, Variables: variables}}, nil
	case event.KindSetVariables:
		return flow.Event{Set: variables}, nil
	}
	return flow.Event{}, fmt.Errorf("unknown kind of event %q", e.Kind)
}
