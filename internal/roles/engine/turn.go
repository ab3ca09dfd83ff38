package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tape"
)

// sqlTimeout is when a silent database counts as away.
const sqlTimeout = 20 * time.Second

// A turn is the handling of one event. The interpreter runs once for the event,
// and once more for the result of each tool. Before anything happens outside
// Redis, the run so far is checkpointed, so a crash repeats only that one thing.
type turn struct {
	Engine
	delivery choreo.Delivery[event.Flow]
	chat     event.Chat

	// deaf is set if the session is known to listen on no key, which spares most commits a write.
	deaf bool
	// aside is set if the event is for the flow that runs beside the conversation.
	aside bool

	progress progress
	// emit is what the next checkpoint or commit sends.
	emit []choreo.Output
}

// progress is the interpreter's latest answer, less what has been emitted.
type progress struct {
	State *flow.State `json:"state,omitempty"`
	// Base marks the state that the turn began on.
	Base string `json:"base,omitempty"`
	// Runs counts the interpreter's runs.
	Runs int `json:"runs"`

	Profile flow.ProfileChange `json:"profile"`
	Tool    *flow.ToolCall     `json:"tool,omitempty"`
	// Arguments are Tool's, in a type that keeps its integers.
	Arguments flow.Values `json:"arguments,omitempty"`

	WakeAt  time.Time     `json:"wakeAt"`
	Awaits  string        `json:"awaits,omitempty"`
	Handoff *flow.Handoff `json:"handoff,omitempty"`
	Failure string        `json:"failure,omitempty"`
	// Sensitive says that the customer's message answered a sensitive question.
	Sensitive bool          `json:"sensitive,omitempty"`
	Trace     flow.Trace    `json:"trace"`
	Recorder  tape.Recorder `json:"recorder"`
}

func (t *turn) take(ctx context.Context) (choreo.Outcome, error) {
	if saved := t.delivery.Progress; len(saved) > 0 {
		if err := json.Unmarshal(saved, &t.progress); err != nil {
			return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("unreadable progress: %w", err))
		}
		// Only a replayed dead letter can find another.
		if t.progress.Base != t.base() {
			return choreo.Outcome{}, choreo.Permanent(errors.New("the conversation has moved on since this turn began, and finishing it would undo that"))
		}
	} else if kind := t.delivery.Event.Kind; kind == event.KindReset || kind == event.KindAsideAbandoned {
		t.progress.Recorder = tape.Begin(readState(t.stored()), t.delivery.ID, t.delivery.Event)
	} else if err := t.begin(ctx); err != nil {
		return choreo.Outcome{}, err
	}

	for p := &t.progress; p.Tool != nil || !p.Profile.IsZero(); {
		p.Base = t.base()
		saved, err := json.Marshal(p)
		if err != nil {
			return choreo.Outcome{}, choreo.Permanent(err)
		}
		if err := t.delivery.Checkpoint(choreo.Outcome{Emit: t.emit, Progress: saved, Name: p.Profile.Name}); err != nil {
			return choreo.Outcome{}, err
		}
		t.emit = nil
		if err := t.saveProfile(ctx); err != nil {
			return choreo.Outcome{}, err
		}
		if p.Tool == nil {
			break
		}
		result, err := t.call(ctx)
		if err == nil {
			err = t.run(ctx, flow.Event{ToolResult: &result})
		}
		if err != nil {
			return choreo.Outcome{}, err
		}
	}
	if t.aside {
		return t.asideOutcome(ctx)
	}
	return t.outcome()
}

func (t *turn) base() string { return ids.Derive("state", string(t.stored())) }

// stored is the state that the turn begins on.
func (t *turn) stored() []byte {
	if t.aside {
		return t.delivery.Session.Aside.State
	}
	return t.delivery.Session.State
}

func (t *turn) begin(ctx context.Context) error {
	e, err := tape.Translate(t.delivery.Event)
	if err != nil {
		return choreo.Permanent(err)
	}
	if state := t.stored(); len(state) > 0 && t.start() == nil && t.opening() == nil {
		if err := json.Unmarshal(state, &t.progress.State); err != nil {
			// Every later message would fail alike, so a person must see it.
			t.progress.State, t.progress.Failure = nil, "the session's state cannot be read"
			return nil //nolint:nilerr // the failure is the turn's outcome
		}
	}
	t.deaf = t.start() == nil && (t.progress.State == nil || t.progress.State.Key == "")
	t.progress.Recorder = tape.Begin(t.progress.State, t.delivery.ID, t.delivery.Event)
	return t.run(ctx, e)
}

// start is the flow that the customer's message was promised, if any.
func (t *turn) start() *event.Start {
	if input := t.delivery.Event.Input; input != nil {
		return input.Start
	}
	return nil
}

func (t *turn) scene(ctx context.Context) (flow.Env, *resource.Channel, error) {
	channel, err := t.Catalog.Channel(ctx, t.chat.Channel)
	if err != nil {
		return flow.Env{}, nil, err
	}
	env := flow.Env{
		Flow: channel.Flow, Now: t.Now(), Seed: tape.Seed(t.delivery.ID, t.progress.Runs),
		Contact: flow.Contact{ID: t.chat.ContactID, Name: t.chat.Name},
		Channel: flow.Channel{Name: channel.Name, Type: channel.Type},
		Library: t.Catalog.Library(ctx, func() (flow.Profile, error) {
			ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
			defer cancel()
			return t.Profiles.Profile(ctx, t.chat.ContactID)
		}),
	}
	if t.chat.Address.Phone != "" {
		env.Contact.Phone = "+" + t.chat.Address.Phone
	}
	return env, channel, nil
}

func (t *turn) run(ctx context.Context, e flow.Event) error {
	env, channel, err := t.scene(ctx)
	if err != nil {
		return err
	}
	p := &t.progress
	if opening := t.opening(); e.Input != nil && opening != nil {
		env.Opening.By = flow.OpenedByNotice
		if env.Flow = opening.Flow; len(opening.Variables) > 0 {
			if err := json.Unmarshal(opening.Variables, &env.Variables); err != nil {
				return choreo.Permanent(err)
			}
		}
	} else if start := t.start(); e.Input != nil && start != nil {
		env.Flow, e.Input.Referral = start.Flow, cmp.Or(start.Referral, e.Input.Referral)
		if env.Opening.By = flow.OpenedByPromise; start.Referral != nil {
			env.Opening.Match = start.Referral.SourceType
		}
	} else if e.Input != nil {
		env.Flow, env.Opening = flow.Enter(channel.Entry, channel.Flow, *e.Input)
	}
	answer, err := p.Recorder.Run(p.State, e, env)
	if err != nil {
		return err
	}
	if input := t.delivery.Event.Input; input != nil && answer.SensitiveInput {
		if err := t.mask(ctx, input.MessageID); err != nil {
			return err
		}
	}

	trace := answer.Trace
	if p.Runs > 0 {
		trace = flow.Trace{Opening: p.Trace.Opening, Steps: append(p.Trace.Steps, trace.Steps...), Changed: flow.Values{}}
		maps.Copy(trace.Changed, p.Trace.Changed)
		maps.Copy(trace.Changed, answer.Trace.Changed)
	}
	*p = progress{
		State: answer.State, Runs: p.Runs + 1, Profile: answer.Profile, Tool: answer.Tool,
		WakeAt: answer.WakeAt, Awaits: answer.Awaits, Handoff: answer.Handoff, Failure: answer.Failure, Trace: trace,
		Sensitive: p.Sensitive || answer.SensitiveInput, Recorder: p.Recorder,
	}
	if p.Tool != nil {
		p.Arguments = p.Tool.Arguments
		p.Tool = &flow.ToolCall{Name: p.Tool.Name, Sensitive: p.Tool.Sensitive, SensitiveResult: p.Tool.SensitiveResult}
	}
	return t.collect(answer, channel.Type)
}

// mask comes before the turn's commit, so that a message which has left its
// mailbox is as masked as it will ever be. Outgoing webhooks rely on that.
func (t *turn) mask(ctx context.Context, messageID string) error {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	_, err := t.Messages.Advance(ctx, []store.Progress{{MessageID: messageID, Sensitive: true}})
	return err
}

func (t *turn) saveProfile(ctx context.Context) error {
	change := t.progress.Profile
	if change.IsZero() {
		return nil
	}
	if change.Name != "" {
		t.chat.Name = change.Name
	}
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	return t.Profiles.ChangeProfile(ctx, t.chat.ContactID, change)
}
