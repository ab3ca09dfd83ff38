package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/tape"
)

// A track is a session as it goes on one set of flows.
type track struct {
	// find gives a flow, as it is in a turn.
	find   func(t turn, name string, version int) (*flow.Flow, int, error)
	state  *flow.State
	wakeAt time.Time
	// buttons gives, by the id of one that the customer really got, the one that this track sent in its place.
	buttons map[string]message.Button
}

// outcome is what a track did in a turn.
type outcome struct {
	deeds   []Deed
	steps   []flow.Step
	buttons []message.Button
	// sums has one for each run.
	sums []uint32
	// lost is set if the turn could not be finished. Its deeds so far are sure, up to and including a last call.
	lost Place
}

// An answer is what a tool said to a call.
type answer struct {
	call Deed
	*tape.Answer
}

// take plays a turn. respond gives the answer to a call, if one was recorded. The error is the database's.
func (k *track) take(t turn, env flow.Env, respond func(call Deed, run int) *tape.Answer) (o outcome, err error) {
	published, e := env.Library, k.translate(t.event)
	env.Flow, env.Variables, env.Now = t.Flow, t.Variables, t.at
	if len(t.Given) > 0 {
		env.Library = &world{Library: published, track: k, turn: t}
		if set, err := flow.Run(k.state, flow.Event{Set: t.Given}, env); err == nil && set.State != nil && set.Failure == "" {
			k.state = set.State
		}
	}
	for run := 0; ; run++ {
		w := &world{Library: published, track: k, turn: t}
		if run < len(t.Runs) {
			w.run, env.Now = t.Runs[run], time.UnixMilli(t.Runs[run].At)
		}
		env.Library, env.Seed = w, tape.Seed(t.id, run)
		did, err := flow.Run(k.state, e, env)
		if err != nil {
			return o, err
		}
		if o.lost = w.doubt(did); o.lost.Reason != "" {
			return o, nil
		}
		o.add(did, k.state)
		k.state, k.wakeAt, env.Contact.Name = did.State, did.WakeAt, cmp.Or(did.Profile.Name, env.Contact.Name)
		if did.Tool == nil {
			return o, nil
		}
		call := o.deeds[len(o.deeds)-1]
		result, reason := resultOf(respond(call, run))
		if reason != "" {
			o.lost = Place{Reason: reason, Tool: did.Tool.Name}
			if reason == NewCall {
				o.lost.Flow, o.lost.Block = o.blockOf(call.step)
			}
			return o, nil
		}
		e = flow.Event{ToolResult: result}
	}
}

func resultOf(a *tape.Answer) (*flow.ToolResult, Reason) {
	switch {
	case a == nil:
		return nil, NewCall
	case a.Masked:
		return nil, Sensitive
	case a.Cut:
		return nil, CutAnswer
	}
	result := &flow.ToolResult{Status: a.Status, Error: a.Error}
	decoder := json.NewDecoder(bytes.NewReader(a.Body))
	decoder.UseNumber()
	if len(a.Body) > 0 && decoder.Decode(&result.Body) != nil {
		return nil, Irreproducible
	}
	return result, ""
}

// translate makes a tap one on this track's own button.
func (k *track) translate(e flow.Event) flow.Event {
	if e.Input == nil {
		return e
	}
	if own, has := k.buttons[e.Input.Choice]; has {
		e.Input = new(*e.Input)
		if e.Input.Choice = own.ID; own.Title != "" {
			e.Input.Text = own.Title
		}
	}
	return e
}

// match pairs the buttons that the customer got in a turn with this track's: by title, or else by the author's id.
// A pair has a title only if that has changed, as a channel may have cut the one that a tap repeats.
func (k *track) match(got, own []message.Button) {
	for i, b := range got {
		if i >= len(own) || own[i].Title != b.Title {
			i = slices.IndexFunc(own, func(o message.Button) bool { return o.Title == b.Title })
		}
		if i >= 0 {
			k.buttons[b.ID] = message.Button{ID: own[i].ID}
		} else if i = slices.IndexFunc(own, func(o message.Button) bool { return flow.OptionID(o.ID) == flow.OptionID(b.ID) }); i >= 0 {
			k.buttons[b.ID] = own[i]
		}
	}
}

// world answers one run from its tape.
type world struct {
	flow.Library
	track *track
	turn  turn
	run   tape.Run
	// unknownQueue is set once an answer had to be made up.
	unknownQueue bool
}

func (w *world) Flow(name string, version int) (*flow.Flow, int, error) {
	return w.track.find(w.turn, name, version)
}

// Profile is empty if it was not recorded. That matters only if it is read.
func (w *world) Profile() (flow.Profile, error) {
	profile := flow.Profile{Fields: flow.Values{}}
	if recorded := w.run.Profile; recorded != nil {
		maps.Copy(profile.Fields, recorded.Fields)
		profile.Tags = recorded.Tags
	}
	return profile, nil
}

// QueueOpen can be worked out from the queue's hours.
func (w *world) QueueOpen(name string, at time.Time) (bool, error) {
	if open, recorded := w.run.Open[name]; recorded {
		return open, nil
	}
	return w.Library.QueueOpen(name, at)
}

func (w *world) QueueOnline(name string) ([]string, error) { return recall(w, w.run.Online, name) }
func (w *world) QueueWaiting(name string) (int, error)     { return recall(w, w.run.Waiting, name) }

func recall[T any](w *world, answers map[string]T, name string) (T, error) {
	known, recorded := answers[name]
	if recorded {
		return known, nil
	}
	_, err := w.Library.QueueOpen(name, w.turn.at)
	w.unknownQueue = w.unknownQueue || !errors.Is(err, flow.ErrMissing)
	return known, err
}

// doubt says why a run is no evidence, if it is not.
func (w *world) doubt(did flow.Turn) Place {
	switch {
	case w.unknownQueue:
		return Place{Reason: UnknownQueue}
	case did.ReadProfile && w.run.Profile == nil:
		return Place{Reason: UnknownProfile}
	}
	for i, step := range did.Trace.Steps {
		if ranOutOfTime(step.Error) || i == len(did.Trace.Steps)-1 && ranOutOfTime(did.Failure) {
			return Place{Reason: SlowScript, Flow: step.Flow, Block: step.Block}
		}
	}
	return Place{}
}
