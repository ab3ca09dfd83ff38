package flow

import (
	"cmp"
	"fmt"
	"time"
)

// EventWait makes a block wait for something to happen in another system.
type EventWait struct {
	Key       string `json:"key" jsonschema_description:"The key under which the event is posted. {{ }} holds an expression."`
	Save      string `json:"save,omitempty" jsonschema_description:"The variable that gets the event's data."`
	Timeout   string `json:"timeout,omitempty" jsonschema_description:"How long to wait. By default, 7d."`
	OnTimeout string `json:"onTimeout,omitempty" jsonschema_description:"The block to enter after that. Without it the session ends."`
	Reply     string `json:"reply,omitempty" jsonschema_description:"The answer to a customer who writes meanwhile."`
	OnMessage string `json:"onMessage,omitempty" jsonschema_description:"The block to enter if the customer writes meanwhile."`
}

const defaultEventTimeout = 7 * day

type eventWait struct {
	key       template
	save      string
	timeout   time.Duration
	onTimeout *block
	interruption
}

func (c *compiler) eventWait(at path, e EventWait) *eventWait {
	w := &eventWait{
		key:          c.template(at.field("key"), e.Key),
		save:         c.save(at, e.Save),
		timeout:      cmp.Or(c.duration(at.field("timeout"), e.Timeout), defaultEventTimeout),
		onTimeout:    c.branch(at.field("onTimeout"), e.OnTimeout),
		interruption: c.interruption(at, e.Reply, e.OnMessage),
	}
	for _, part := range w.key {
		c.checkLeak(at.field("key"), part.expression)
	}
	return w
}

func (w *eventWait) begin(r *runner) error {
	key, err := w.key.render(r)
	switch {
	case err != nil:
		return fmt.Errorf("event: %w", err)
	case isBlank(key) || len(key) > maxNameLength:
		return fmt.Errorf("event: the key is blank, or longer than %d bytes", maxNameLength)
	}
	r.state.Key = key
	r.wait(waitingEvent, r.after(w.timeout))
	return nil
}

func (r *runner) onOutside(e Outside) error {
	w, ok := r.top().block.stop.(*eventWait)
	if !ok || r.state.Waiting != waitingEvent || e.Key != r.state.Key {
		return nil
	}
	r.noteStep(true)
	r.leave()
	if err := r.hear(heard{Type: "event", Secret: r.top().isSensitive(w.save)}, Values{"data": e.Data}); err != nil {
		return err
	}
	return r.save(w.save, r.Heard.More["data"], false)
}

// interruption is what a wait for a time or an event does about a customer who writes.
type interruption struct {
	reply     template
	onMessage *block
}

func (c *compiler) interruption(at path, reply, onMessage string) interruption {
	if reply != "" && onMessage != "" {
		c.reportf(at, "give reply or onMessage, not both")
	}
	return interruption{reply: c.optionalTemplate(at.field("reply"), reply), onMessage: c.branch(at.field("onMessage"), onMessage)}
}

func (i interruption) take(r *runner) error {
	if i.onMessage != nil {
		r.goTo(i.onMessage, "message")
		return nil
	}
	r.Phase = phaseResting
	_, err := r.remark(i.reply, "waiting")
	return err
}
