package flow_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fastjson "github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// conversation is a host. Like the engine, it keeps the state only as JSON.
type conversation struct {
	t      *testing.T
	env    flow.Env
	lib    *library
	saved  string
	wakeAt time.Time
	shown  []message.Button
	runs   int
}

func newConversation(t *testing.T, f *flow.Flow) *conversation {
	c := &conversation{t: t, saved: "null"}
	c.env, c.lib = newEnv(f)
	return c
}

// event reads a step: what the customer types or, after a ~, something else.
func (c *conversation) event(step string) (e flow.Event, happens bool) {
	t := c.t
	command, special := strings.CutPrefix(step, "~ ")
	if !special {
		return says(step), true
	}
	verb, rest, _ := strings.Cut(command, " ")
	word, tail, _ := strings.Cut(rest, " ")
	switch verb {
	case "tap", "tap-oldest":
		buttons := slices.Clone(c.shown)
		if verb == "tap" {
			slices.Reverse(buttons)
		}
		i := slices.IndexFunc(buttons, func(b message.Button) bool { return b.Title == rest })
		if i < 0 {
			t.Fatalf("no button %q was shown", rest)
		}
		e.Input = &flow.Input{Type: "interactive", Text: rest, Choice: buttons[i].ID}
	case "after", "unnoticed": // the second passes the time without the timer firing
		d, err := flow.ParseDuration(rest)
		if err != nil {
			t.Fatal(err)
		}
		c.env.Now = c.env.Now.Add(d)
		return flow.Event{Timer: true}, verb == "after" && !c.wakeAt.IsZero() && !c.wakeAt.After(c.env.Now)
	case "publish": // the second flow becomes the first's next version
		c.lib.flows[word] = append(c.lib.flows[word], c.lib.flows[tail][0])
		return e, false
	case "timer":
		e.Timer = true
	case "input":
		e.Input = fromJSON[*flow.Input](t, rest)
	case "event":
		e.Outside = &flow.Outside{Key: word, Data: fromJSON[any](t, tail)}
	case "result":
		e.ToolResult = fromJSON[*flow.ToolResult](t, rest)
	case "returned":
		e.Returned = fromJSON[*flow.Returned](t, rest)
	case "jump":
		e.Jump = fromJSON[*flow.Jump](t, rest)
	case "set":
		e.Set = fromJSON[flow.Values](t, rest)
	case "set-too-much":
		e.Set = flow.Values{word: strings.Repeat("x", flow.MaxStateBytes-1)}
	default:
		t.Fatalf("unknown step %q", step)
	}
	return e, true
}

// take also checks what must hold of every run.
func (c *conversation) take(step string) (turn flow.Turn, ran bool) {
	t := c.t
	e, happens := c.event(step)
	if !happens {
		return turn, false
	}
	c.runs++
	c.env.Seed = strconv.Itoa(c.runs)
	var state *flow.State
	if err := fastjson.Unmarshal([]byte(c.saved), &state); err != nil {
		t.Fatal(err)
	}
	before := toJSON(t, state)
	turn = mustRun(t, state, e, c.env)
	if after := toJSON(t, state); after != before {
		t.Errorf("%s: Run changed its state from %s to %s", step, before, after)
	}
	if diff := cmp.Diff(turn, mustRun(t, state, e, c.env)); diff != "" {
		t.Errorf("%s: a repeated run differs:\n%s", step, diff)
	}
	saved, err := fastjson.Marshal(turn.State)
	if err != nil {
		t.Fatal(err)
	}
	c.saved, c.wakeAt = string(saved), turn.WakeAt
	if diff := cmp.Diff(turn.State, fromJSON[*flow.State](t, c.saved)); diff != "" {
		t.Errorf("%s: JSON changed the state:\n%s", step, diff)
	}
	for _, m := range turn.Messages {
		c.shown = append(c.shown, m.Buttons...)
		for _, card := range m.Cards {
			c.shown = append(c.shown, card.Buttons...)
		}
	}
	c.keep(turn.Profile)
	return turn, true
}

func (c *conversation) keep(change flow.ProfileChange) {
	p := flow.Profile{Fields: flow.Values{}, Tags: slices.Concat(c.lib.profile.Tags, change.AddTags)}
	maps.Copy(p.Fields, c.lib.profile.Fields)
	maps.Copy(p.Fields, change.Fields)
	p.Tags = slices.DeleteFunc(p.Tags, func(tag string) bool { return slices.Contains(change.RemoveTags, tag) })
	c.lib.profile = p
}

// transcript shows all that a host sees of a turn.
func (c *conversation) transcript(turn flow.Turn) string {
	t := c.t
	var out strings.Builder
	line := func(shown bool, label string, value any) {
		if shown {
			fmt.Fprintf(&out, "  %s: %v\n", label, value)
		}
	}
	for _, m := range turn.Messages {
		fmt.Fprintf(&out, "< %s\n", c.content(m.Content))
		if m.Masked != nil {
			line(true, "stored as", c.content(*m.Masked))
		}
	}
	line(turn.SensitiveInput, "input", "sensitive")
	line(turn.Tool != nil, "tool", toJSON(t, turn.Tool))
	line(turn.Handoff != nil, "handoff", toJSON(t, turn.Handoff))
	line(!cmp.Equal(turn.Profile, flow.ProfileChange{}), "contact", toJSON(t, turn.Profile))
	line(turn.Recorded != nil, "recorded", toJSON(t, turn.Recorded))
	line(turn.Trace.Changed != nil, "changed", toJSON(t, turn.Trace.Changed))
	line(turn.Trace.Steps != nil, "passed", steps(turn.Trace.Steps))
	line(turn.Awaits != "", "awaits", turn.Awaits)
	line(!turn.WakeAt.IsZero(), "wakes in", turn.WakeAt.Sub(c.env.Now))
	line(turn.Failure != "", "frozen", turn.Failure)
	line(turn.State == nil, "session", "none")
	return out.String()
}

func (c *conversation) content(m message.Content) string {
	text := m.Text
	for _, b := range m.Buttons {
		text += " [" + strings.TrimSuffix(flow.OptionID(b.ID)+"|"+b.Title+"|"+b.Description, "|") + "]"
	}
	m.Text, m.Buttons = "", nil
	if m.ListLabel == "Opções" || m.ListLabel == "Ver opções" {
		m.ListLabel = ""
	}
	if rest := toJSON(c.t, m); rest != `{"text":""}` {
		text += " " + strings.Replace(rest, `"text":"",`, "", 1)
	}
	return text
}

func steps(all []flow.Step) string {
	const maxShown = 8
	var shown []string
	for _, s := range all[:min(len(all), maxShown)] {
		name := strings.TrimPrefix(fmt.Sprintf("%s@%d/%s", s.Flow, s.Version, s.Block), "main@1/")
		if s.Resumed {
			name = "…" + name
		}
		shown = append(shown, strings.TrimSuffix(name+" ("+s.Exit+")", " ()"))
	}
	if len(all) > maxShown {
		shown = append(shown, fmt.Sprintf("and %d more", len(all)-maxShown))
	}
	return strings.Join(shown, ", ")
}
