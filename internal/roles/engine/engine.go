// Package engine runs flows: it gives each event of a session to the
// interpreter, makes the calls that it asks for, and commits the new state
// together with the replies.
package engine

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/tool"
)

// turnTimeout only catches a hang: the interpreter bounds a turn's calls, and each call has its own limit.
const turnTimeout = time.Hour

// Catalog finds resources.
type Catalog interface {
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	Tool(ctx context.Context, name string) (*tool.Tool, error)
	Library(ctx context.Context, profile func() (flow.Profile, error)) flow.Library
}

// Profiles keeps contacts' fields and tags.
type Profiles interface {
	Profile(ctx context.Context, contactID string) (flow.Profile, error)
	ChangeProfile(ctx context.Context, contactID string, change flow.ProfileChange) error
}

// Messages keeps the record of what was said.
type Messages interface {
	Advance(ctx context.Context, news []store.Progress) ([]bool, error)
}

// Tools makes calls to a business's own systems.
type Tools interface {
	Run(ctx context.Context, t *tool.Tool, call tool.Call) tool.Result
}

// Engine is the role.
type Engine struct {
	Catalog  Catalog
	Profiles Profiles
	Messages Messages
	Tools    Tools
	Log      *zap.Logger
	Now      func() time.Time
}

// Workers returns its consumer.
func (e Engine) Workers() []choreo.Worker {
	return []choreo.Worker{choreo.Consumer[event.Flow]{Stream: topology.Flow, Group: "engine", Each: e.handle, Timeout: turnTimeout}}
}

func (e Engine) handle(ctx context.Context, d choreo.Delivery[event.Flow]) (choreo.Outcome, error) {
	if d.Session.Mode == "" {
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("a %q event did not come through its session's mailbox", d.Event.Kind))
	}
	t := &turn{Engine: e, delivery: d, chat: d.Session.Chat, aside: forAside(d)}
	if d.Session.Mode != topology.ModeFlow && !t.aside {
		// It was posted before the conversation left the flow.
		switch d.Event.Kind {
		case event.KindTimer, event.KindHumanSessionEnded, event.KindAgentSessionEnded:
			return choreo.Outcome{}, nil
		case event.KindExternalEvent:
			return choreo.Outcome{Unheard: d.Event.Key}, nil
		case event.KindUserInput:
			return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("the flow cannot go on with a message while its session is in mode %q", d.Session.Mode))
		case event.KindSetVariables:
		default:
			return choreo.Outcome{HandTo: choreo.MailTo(topology.Flow, d.Event)}, nil
		}
	}
	outcome, err := t.take(ctx)
	if err == nil && d.Event.Kind == event.KindUserInput {
		telemetry.TurnTaken(ctx, string(topology.ModeFlow), ids.Time(d.ID))
	}
	return outcome, err
}
