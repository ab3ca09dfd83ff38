package flow

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
)

// The kinds of resource that these blocks name.
const (
	kindQueue = "Queue"
	kindAgent = "Agent"
)

// maxPriority is what the desk takes, on both sides of zero.
const maxPriority = 1000

var errNotPriority = errors.New("a priority must be a number")

type handoff struct {
	kind, agent string
	queue       template
	priority    *expression
}

func (c *compiler) handoff(at path, d Block) handoff {
	h := handoff{kind: d.Type, agent: d.Agent}
	switch {
	case d.Type != "" && d.Type != HandoffHuman && d.Type != HandoffAgent:
		c.reportf(at.field("type"), "there are no %q blocks: a type is %s or %s, and an ordinary block has none", d.Type, HandoffHuman, HandoffAgent)
	case d.Queue != "" && d.Type != HandoffHuman:
		c.reportf(at.field("queue"), "only a block of type %s has a queue", HandoffHuman)
	case d.Priority != "" && d.Type != HandoffHuman:
		c.reportf(at.field("priority"), "only a block of type %s has a priority", HandoffHuman)
	case d.Agent != "" && d.Type != HandoffAgent:
		c.reportf(at.field("agent"), "only a block of type %s has an agent", HandoffAgent)
	case d.Type == HandoffAgent && isBlank(d.Agent):
		c.reportf(at.field("agent"), "the name of an agent is required")
	case d.Type == HandoffAgent:
		c.use(Use{Path: at.field("agent"), Kind: kindAgent, Name: d.Agent})
	default:
		h.queue, h.priority = c.queue(at.field("queue"), d.Queue), c.priority(at.field("priority"), d.Priority)
	}
	return h
}

func (c *compiler) queue(at path, source string) template {
	if !isBlank(source) && !isComputed(source) {
		c.use(Use{Path: at, Kind: kindQueue, Name: source})
	}
	t := c.optionalTemplate(at, source)
	for _, part := range t {
		c.checkLeak(at, part.expression)
	}
	return t
}

func (c *compiler) priority(at path, source string) *expression {
	if source == "" {
		return nil
	}
	e := c.expression(at, source)
	if e != nil && e.kind != reflect.Int && e.kind != reflect.Float64 && e.kind != reflect.Interface {
		c.reportf(at, "%s: %v", quote(source), errNotPriority)
	}
	return e
}

func (h handoff) begin(r *runner) error {
	queue, err := h.queue.render(r)
	if err != nil {
		return fmt.Errorf("queue: %w", err)
	}
	if len(queue) > maxNameLength {
		return fmt.Errorf("queue: the name is longer than %d bytes", maxNameLength)
	}
	priority, err := h.urgency(r)
	if err != nil {
		return fmt.Errorf("priority: %w", err)
	}
	r.turn.Handoff = &Handoff{Kind: h.kind, To: strings.TrimSpace(queue) + h.agent, Priority: priority}
	r.state.Question, r.state.Handoff = nil, r.turn.Handoff
	r.wait(h.kind, 0)
	return nil
}

// urgency takes null, such as a contact's field that was never set, for zero.
func (h handoff) urgency(r *runner) (int, error) {
	if h.priority == nil {
		return 0, nil
	}
	value, err := h.priority.value(r)
	switch number := value.(type) {
	case nil:
		return 0, err
	case int:
		return min(max(number, -maxPriority), maxPriority), nil
	case float64:
		return int(math.Round(min(max(number, -maxPriority), maxPriority))), nil
	}
	return 0, h.priority.failure(errNotPriority)
}

func (s *State) handedOff() bool { return s.Waiting == HandoffHuman || s.Waiting == HandoffAgent }

func (r *runner) onReturned(e Returned) error {
	for name := range e.Values {
		r.turn.Sensitive = r.turn.Sensitive || r.top().isSensitive(name)
	}
	if !r.state.handedOff() {
		r.resume()
		return nil
	}
	// People can get a conversation from an agent, and so end its block. An agent never gets one from people.
	if e.From == HandoffAgent && r.state.Waiting == HandoffHuman {
		return nil
	}
	by := cmp.Or(e.From, r.state.Waiting)
	r.noteStep(true)
	r.noteActivity()
	r.leave()
	if err := r.hear(heard{Type: "returned"}, Values{"by": by, "outcome": e.Outcome, "tags": e.Tags, "values": e.Values}); err != nil || e.Error == "" {
		return err
	}
	return fmt.Errorf("the agent gave up: %s", e.Error)
}

// resume goes on waiting where a person took the conversation over. The customer
// was not silent meanwhile, so the timers that measure silence start again.
func (r *runner) resume() {
	if r.state.ActiveAt != 0 {
		r.noteActivity()
	}
	if w := r.openInput(); w != nil && w.timeout > 0 {
		r.state.Deadline = r.after(w.timeout)
	}
}
