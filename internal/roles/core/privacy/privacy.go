// Package privacy exports and erases all that is held on a person, and applies the retention limits.
package privacy

import (
	"context"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Bus holds sessions and work in flight.
type Bus interface {
	Peek(ctx context.Context, sessionID string) (topology.Mode, []byte, error)
	Forget(ctx context.Context, who choreo.Somebody) (replies []string, err error)
}

// Desk tells the consoles of tickets that are gone.
type Desk interface {
	Erased(ctx context.Context, tickets []store.Ticket)
}

// Catalog finds the flows that sessions are in.
type Catalog interface {
	Library(ctx context.Context, profile func() (flow.Profile, error)) flow.Library
}

// Privacy is the feature. Any number of processes may run it.
type Privacy struct {
	Store   *store.Store
	Bus     Bus
	Desk    Desk
	Catalog Catalog
	Files   *media.Files
	Limits  store.Retention
	// Records is the limit on records of turns and tools, which another feature applies.
	Records time.Duration
	Log     *zap.Logger
	Now     func() time.Time
}

type contactPath struct {
	ID string `path:"id"`
}

// Register adds the routes, which are all an admin's.
func (p Privacy) Register(api rest.API) {
	// A POST, so that it is in the audit log.
	rest.Stream(api, rest.Route{ID: "exportPerson", Method: http.MethodPost, Path: "/contacts/{id}/export", Summary: "Download all that is held on a person, as a ZIP"}, rest.Bodies{}, p.export)
	rest.Handle(api, rest.Route{
		ID: "erasePerson", Method: http.MethodDelete, Path: "/contacts/{id}", Summary: "Erase all that is held on a person",
		Unaudited: true, // its entry is part of its transaction
	}, p.erase)
	rest.Handle(api, rest.Route{ID: "getPrivacy", Method: http.MethodGet, Path: "/privacy", Summary: "Read the retention limits, and how many erasures are unfinished"}, p.describe)
}

// PrivacyState is what the installation keeps, and for how long.
type PrivacyState struct { //nolint:revive // its name is that of its schema
	RetentionSeconds   map[string]int64 `json:"retentionSeconds" doc:"Of messages, media, contacts, recipients, notices and records. 0 is for ever."`
	UnfinishedErasures int64            `json:"unfinishedErasures"`
}

func (p Privacy) describe(ctx context.Context, _ *struct{}) (state PrivacyState, err error) {
	state.RetentionSeconds = map[string]int64{}
	for name, limit := range map[string]time.Duration{
		"messages": p.Limits.Messages, "media": p.Limits.Media, "contacts": p.Limits.Contacts,
		"recipients": p.Limits.Recipients, "notices": p.Limits.Notices, "records": p.Records,
	} {
		state.RetentionSeconds[name] = int64(limit.Seconds())
	}
	state.UnfinishedErasures, err = p.Store.UnfinishedErasures(ctx)
	return state, err
}
