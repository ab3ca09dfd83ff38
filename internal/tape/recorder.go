package tape

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/tool"
)

// Recorder makes one turn's tape. It survives JSON, as a turn that calls a tool must. The zero Recorder notes nothing.
type Recorder struct {
	Thread *flow.Thread `json:"thread,omitempty"`
	Tape   Tape         `json:"tape"`
}

// Begin starts on a turn, given the state that it finds.
func Begin(state *flow.State, turnID string, e event.Flow) Recorder {
	var r Recorder
	switch {
	case state != nil && state.Thread != nil:
		r.Thread = new(*state.Thread)
	case state == nil && (e.Input != nil || e.Kind == event.KindExternalJump):
		r.Thread = &flow.Thread{ID: turnID}
	default: // there is no session, or one that opened before tapes were kept
		return r
	}
	r.Thread.Turns++
	r.Tape.Given, r.Thread.Given = r.Thread.Given, nil
	switch e.Kind {
	case event.KindUserInput, event.KindTimer, event.KindAsideTimer, event.KindAsideAbandoned, event.KindReset:
	default:
		r.Tape.Event = new(e)
	}
	if e.Input != nil && e.Input.Start != nil {
		r.Tape.Referral = e.Input.Start.Referral
	}
	return r
}

func (r *Recorder) on() bool { return r.Thread != nil && !r.Thread.Sensitive }

// Run is [flow.Run], noted.
func (r *Recorder) Run(state *flow.State, e flow.Event, env flow.Env) (flow.Turn, error) {
	if !r.on() {
		return flow.Run(state, e, env)
	}
	heard := &listener{Library: env.Library, run: Run{At: env.Now.UnixMilli()}}
	env.Library = heard
	turn, err := flow.Run(state, e, env)
	if err != nil {
		return turn, err
	}
	if len(r.Tape.Runs) == 0 {
		r.noteScene(state, e, env, turn)
	}
	heard.run.Sum = Sum(turn)
	r.Tape.Runs, r.Thread.Sensitive = append(r.Tape.Runs, heard.run), turn.Sensitive
	return turn, nil
}

func (r *Recorder) noteScene(state *flow.State, e flow.Event, env flow.Env, turn flow.Turn) {
	if e.Input != nil {
		r.Tape.Choice = e.Input.Choice
	}
	if steps := turn.Trace.Steps; state == nil || len(steps) > 0 && steps[0].Exit == "expiry" {
		r.Tape.Flow, r.Tape.Variables = env.Flow, env.Variables
	}
	var sum checksum
	if sum.add(env.Contact.ID, env.Contact.Name, env.Contact.Phone); uint32(sum) != r.Thread.Contact {
		r.Tape.Contact, r.Thread.Contact = new(Contact(env.Contact)), uint32(sum)
	}
}

// Answered notes the result of the call that the last run asked for.
func (r *Recorder) Answered(result tool.Result) {
	if !r.on() {
		return
	}
	logged := result.Record.Response
	answer := &Answer{Status: result.Status, Error: result.Error, Masked: strings.Contains(logged, flow.Mask), Cut: len(logged) > tool.MaxRecordBytes}
	if !answer.Masked && !answer.Cut && result.Body != nil {
		answer.Body, _ = json.Marshal(result.Body) // it came from JSON or text
	}
	r.Tape.Runs[len(r.Tape.Runs)-1].Answer = answer
}

// Close completes the turn's record, and the state that it leaves, which may be nil.
func (r *Recorder) Close(record *event.FlowTurn, state *flow.State, steps []flow.Step) (err error) {
	if state != nil {
		state.Thread = r.Thread
	}
	if r.Thread == nil {
		return nil
	}
	record.ConversationID, record.Number = r.Thread.ID, r.Thread.Turns
	for i, step := range steps {
		arrives := i == 0 && (!step.Resumed || record.Number == 1) || i > 0 && !step.Resumed && step.Flow != steps[i-1].Flow
		if arrives && !slices.Contains(record.Entered, step.Flow) {
			record.Entered = append(record.Entered, step.Flow)
		}
	}
	if r.on() {
		record.Tape, err = json.Marshal(&r.Tape)
	}
	return err
}

// Give keeps, for the next tape, the values that an agent has set in a run of its own.
func Give(set flow.Turn, values flow.Values) {
	if set.State.Thread == nil {
		return
	}
	thread := *set.State.Thread
	given := flow.Values{}
	if thread.Sensitive = thread.Sensitive || set.Sensitive; !thread.Sensitive {
		maps.Copy(given, thread.Given)
		maps.Copy(given, values)
	}
	thread.Given, set.State.Thread = given, &thread
}

// listener notes the answers that may be different another day.
type listener struct {
	flow.Library
	run Run
}

func (l *listener) Profile() (flow.Profile, error) {
	profile, err := l.Library.Profile()
	l.run.Profile = &profile
	return profile, err
}

func (l *listener) QueueOpen(name string, at time.Time) (bool, error) {
	return keep(&l.run.Open, name, func(name string) (bool, error) { return l.Library.QueueOpen(name, at) })
}

func (l *listener) QueueOnline(name string) ([]string, error) {
	return keep(&l.run.Online, name, l.Library.QueueOnline)
}

func (l *listener) QueueWaiting(name string) (int, error) {
	return keep(&l.run.Waiting, name, l.Library.QueueWaiting)
}

func keep[T any](answers *map[string]T, name string, ask func(string) (T, error)) (T, error) {
	answer, err := ask(name)
	if err == nil {
		if *answers == nil {
			*answers = map[string]T{}
		}
		(*answers)[name] = answer
	}
	return answer, err
}
