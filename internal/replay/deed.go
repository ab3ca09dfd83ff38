package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/tape"
)

// The kinds of Deed.
const (
	deedSay     = "say"
	deedCall    = "call"
	deedRecord  = "record"
	deedContact = "contact"
	deedQueue   = "queue"
	deedAgent   = "agent"
	deedAwait   = "await"
	deedFail    = "fail"
	deedEnd     = "end"
)

// Deed is something that a flow does and that can be told from outside it. Blocks and variables cannot.
type Deed struct {
	Kind string `json:"kind" enum:"say,call,record,contact,queue,agent,await,fail,end"`
	Text string `json:"text,omitempty"`

	// gist is all that counts in it, and step is its block's place in the turn.
	gist string
	step int
	// said is put in words only if it is shown.
	said *flow.Message
}

func (d Deed) same(other Deed) bool { return d.Kind == other.Kind && d.gist == other.gist }

// add takes in a run that began on a state.
func (o *outcome) add(did flow.Turn, before *flow.State) {
	steps := did.Trace.Steps
	// After a call, a run resumes in the block where the last one stopped.
	if len(o.steps) > 0 && len(steps) > 0 && steps[0].Resumed {
		o.steps = o.steps[:len(o.steps)-1]
	}
	first, last := len(o.steps), max(0, len(steps)-1)
	o.steps, o.sums = append(o.steps, steps...), append(o.sums, tape.Sum(did))

	var deeds []Deed
	note := func(kind string, step int, text string) {
		deeds = append(deeds, Deed{Kind: kind, Text: text, gist: text, step: first + step})
	}
	for _, m := range did.Messages {
		deeds = append(deeds, Deed{Kind: deedSay, gist: gistOf(m.Content), step: first + m.Step, said: &m})
		o.buttons = append(o.buttons, m.Buttons...)
		for _, card := range m.Cards {
			o.buttons = append(o.buttons, card.Buttons...)
		}
	}
	for _, occurrence := range did.Recorded {
		note(deedRecord, occurrence.Step, withValues(occurrence.Name, occurrence.Properties))
	}
	if !did.Profile.IsZero() {
		note(deedContact, did.ProfileStep, describeChange(did.Profile))
	}
	switch h := did.Handoff; {
	case did.Tool != nil:
		note(deedCall, last, withValues(did.Tool.Name, did.Tool.Arguments))
	case did.Failure != "":
		deeds = append(deeds, Deed{Kind: deedFail, Text: did.Failure, step: first + last})
	case h != nil && h.Kind == flow.HandoffAgent:
		note(deedAgent, last, h.To)
	case h != nil && h.Priority != 0:
		note(deedQueue, last, fmt.Sprintf("%s (%+d)", h.To, h.Priority))
	case h != nil:
		note(deedQueue, last, h.To)
	case did.State == nil && (before != nil || len(steps) > 0):
		note(deedEnd, last, "")
	case did.Awaits != "" && (before == nil || before.Key != did.Awaits):
		note(deedAwait, last, did.Awaits)
	}
	o.deeds = append(o.deeds, deeds...)
}

func (o *outcome) blockOf(step int) (flowName, block string) {
	if step >= len(o.steps) {
		return "", ""
	}
	return o.steps[step].Flow, o.steps[step].Block
}

// gistOf leaves out the ids of buttons, which no customer sees.
func gistOf(c message.Content) string {
	nameless := func(buttons []message.Button) []message.Button {
		buttons = slices.Clone(buttons)
		for i := range buttons {
			buttons[i].ID = ""
		}
		return buttons
	}
	c.Buttons, c.Cards = nameless(c.Buttons), slices.Clone(c.Cards)
	for i := range c.Cards {
		c.Cards[i].Buttons = nameless(c.Cards[i].Buttons)
	}
	return asJSON(&c)
}

func asJSON(value any) string {
	text, _ := json.MarshalWithOption(value, json.DisableHTMLEscape()) // a flow holds nothing that JSON cannot
	return string(text)
}

func withValues(name string, values map[string]any) string {
	if len(values) == 0 {
		return name
	}
	return strings.TrimSpace(name + " " + asJSON(values))
}

func describeChange(change flow.ProfileChange) string {
	text := withValues(change.Name, change.Fields)
	for _, tag := range slices.Sorted(slices.Values(change.AddTags)) {
		text += " +" + tag
	}
	for _, tag := range slices.Sorted(slices.Values(change.RemoveTags)) {
		text += " -" + tag
	}
	return strings.TrimSpace(text)
}

// worded gives two turns' deeds their texts. If the messages at which they part would read the same, those are given in full.
func worded(before, now []Deed, parting int) (_, _ []Deed) {
	before, now = slices.Clone(before), slices.Clone(now)
	content := func(d Deed) message.Content { return *cmp.Or(d.said.Masked, &d.said.Content) }
	for _, deeds := range [][]Deed{before, now} {
		for i, d := range deeds {
			if d.said != nil {
				deeds[i].Text = flowtest.DescribeMessage(content(d))
			}
		}
	}
	if parting < min(len(before), len(now)) {
		if b, n := &before[parting], &now[parting]; b.said != nil && n.said != nil && b.Text == n.Text {
			b.Text, n.Text = gistOf(content(*b)), gistOf(content(*n))
		}
	}
	return before, now
}
