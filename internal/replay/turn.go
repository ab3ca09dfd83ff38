package replay

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/script"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tape"
)

// turn is an event with all that surrounded it. A timer that only a draft has is a turn with an empty tape.
type turn struct {
	tape.Tape
	id    string
	at    time.Time
	event flow.Event
	// closes marks what ends a session without running it.
	closes bool
	// steps are those that it took, with their versions.
	steps []flow.Step
}

// readTurn gives the reason why a record is of no use, if it is.
func readTurn(row store.TapedTurn) (t turn, _ Reason) {
	switch {
	case row.MessageID != "" && (row.Content == "" || !row.RevokedAt.IsZero()):
		return t, Erased
	case row.Tape == "" || row.Content == "{}":
		return t, Sensitive
	}
	var trace flow.Trace
	if json.Unmarshal([]byte(row.Tape), &t.Tape) != nil || json.Unmarshal([]byte(row.Trace), &trace) != nil {
		return t, Irreproducible
	}
	if ranOutOfTime(row.Error) || slices.ContainsFunc(trace.Steps, func(step flow.Step) bool { return ranOutOfTime(step.Error) }) {
		return t, SlowScript
	}
	t.id, t.at, t.steps = row.ID, row.CreatedAt, trace.Steps
	if t.closes = len(t.Runs) == 0; t.closes {
		return t, ""
	}
	t.at = time.UnixMilli(t.Runs[0].At)

	e := cmp.Or(t.Event, &event.Flow{Kind: row.Kind})
	if row.MessageID != "" {
		m, err := message.ParseInbound([]byte(row.Content))
		if err != nil {
			return t, Irreproducible
		}
		if m.Media != nil {
			m.Media.FileID = row.FileID
		}
		e.Input = &event.Input{
			ProviderID: m.ProviderID, Type: m.Type, Text: m.Text, Choice: t.Choice,
			Media: m.Media, Location: m.Location, Referral: cmp.Or(t.Referral, m.Referral), Form: m.Form,
		}
	}
	var err error
	if t.event, err = tape.Translate(*e); err != nil {
		return t, Irreproducible
	}
	return t, ""
}

func ranOutOfTime(cause string) bool { return strings.Contains(cause, script.ErrTooSlow.Error()) }

func (t turn) cue() *Cue {
	switch e := t.event; {
	case e.Input != nil:
		return &Cue{"message", cmp.Or(e.Input.Text, "("+e.Input.Type+")")}
	case e.Timer:
		return &Cue{Kind: "timer"}
	case e.Outside != nil:
		return &Cue{"event", e.Outside.Key}
	case e.Returned != nil:
		return &Cue{"return", e.Returned.Outcome}
	case e.Jump != nil:
		return &Cue{"jump", cmp.Or(e.Jump.Block, e.Jump.Flow)}
	}
	return &Cue{Kind: "set"}
}

// versionOf gives the version on which a flow was entered in this turn, or 0 if it was not in it.
func (t turn) versionOf(name string) (version int) {
	for _, step := range t.steps {
		if step.Flow == name && !step.Resumed {
			return step.Version
		} else if step.Flow == name {
			version = step.Version
		}
	}
	return version
}
