package flowtest

import (
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/markdown"
	"github.com/flowai/flowai/internal/message"
)

// Moment is one thing that happened in a step. Changed goes with Path, and Agent with Message or Failure; the rest stand alone.
type Moment struct {
	Path    []flow.Step      `json:"path,omitempty"`
	Changed flow.Values      `json:"changed,omitempty"`
	Message *message.Content `json:"message,omitempty" doc:"As the channel would show it."`
	Agent   string           `json:"agent,omitempty" doc:"The agent that spoke or failed."`
	Failure string           `json:"failure,omitempty"`
	Call    *ToolUse         `json:"call,omitempty"`
	Event   *RecordedEvent   `json:"event,omitempty"`
	Contact *ContactEdit     `json:"contact,omitempty"`
	Handoff *Holder          `json:"handoff,omitempty"`
	TimerAt *time.Time       `json:"timerAt,omitempty"`
	Ended   bool             `json:"ended,omitempty"`
}

// ToolUse is a call and its answer.
type ToolUse struct {
	Tool      string      `json:"tool"`
	Arguments flow.Values `json:"arguments,omitempty"`
	Status    int         `json:"status,omitempty"`
	Body      any         `json:"body,omitempty"`
	Error     string      `json:"error,omitempty"`
	From      string      `json:"from,omitempty" enum:"sample,typed,real"`
}

// RecordedEvent is what a report would have counted.
type RecordedEvent struct {
	Name       string      `json:"name"`
	Properties flow.Values `json:"properties,omitempty"`
}

// ContactEdit is a change to the made-up contact.
type ContactEdit struct {
	Name       string      `json:"name,omitempty"`
	Fields     flow.Values `json:"fields,omitempty"`
	AddTags    []string    `json:"addTags,omitempty"`
	RemoveTags []string    `json:"removeTags,omitempty"`
}

// Holder is the queue or the agent that has a conversation.
type Holder struct {
	Kind     string `json:"kind" enum:"humanAttendance,agent"`
	To       string `json:"to"`
	Priority int    `json:"priority,omitempty"`
}

func (c *conversation) note(m Moment) {
	if c.moments++; c.moments <= maxMoments {
		c.last.moments = append(c.last.moments, m)
	}
}

func (c *conversation) noteHandoff() { c.note(Moment{Handoff: new(Holder(*c.handoff))}) }

// noteRun notes the way that a run took, what it did block by block, and how it stopped.
func (c *conversation) noteRun(turn flow.Turn) {
	if len(turn.Trace.Steps) > 0 {
		c.note(Moment{Path: turn.Trace.Steps, Changed: turn.Trace.Changed})
	}
	byStep := make([][]Moment, max(1, len(turn.Trace.Steps)))
	if !turn.Profile.IsZero() {
		byStep[turn.ProfileStep] = []Moment{{Contact: new(ContactEdit(turn.Profile))}}
	}
	for _, o := range turn.Recorded {
		byStep[o.Step] = append(byStep[o.Step], Moment{Event: &RecordedEvent{o.Name, o.Properties}})
	}
	for _, m := range turn.Messages {
		byStep[m.Step] = append(byStep[m.Step], Moment{Message: &m.Content})
	}
	for _, m := range slices.Concat(byStep...) {
		c.note(m)
	}
	switch {
	case turn.Failure != "":
		c.note(Moment{Failure: turn.Failure})
	case turn.Handoff != nil:
		c.noteHandoff()
	case turn.State == nil:
		c.note(Moment{Ended: true})
	}
}

// fitted splits and degrades the messages among some moments, as a channel would.
func fitted(moments []Moment, channelType string) []Moment {
	shown := []Moment{}
	for _, m := range moments {
		if m.Message == nil {
			shown = append(shown, m)
			continue
		}
		content := *m.Message
		if m.Agent != "" {
			content.Text = markdown.For(channelType, content.Text)
		}
		for _, piece := range message.Fit(content, channelType) {
			shown = append(shown, Moment{Message: &piece, Agent: m.Agent})
		}
	}
	return shown
}
