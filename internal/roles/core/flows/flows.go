// Package flows serves the life of a flow: its draft, its published versions, and rollback.
package flows

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store holds flows.
type Store interface {
	Flows(ctx context.Context, afterName string, limit int) ([]store.FlowSummary, error)
	Publications(ctx context.Context, name string, below, limit int) ([]store.Publication, error)
	FlowVersion(ctx context.Context, name string, version int) (*resource.Flow, error)
	Resources(ctx context.Context) ([]store.Stored, error)
	PutResource(ctx context.Context, document resource.Document, replaces *int) (store.Stored, error)
	Draft(ctx context.Context, name string) (store.FlowDraft, error)
	SaveDraft(ctx context.Context, draft store.FlowDraft) (store.FlowDraft, error)
	DiscardDraft(ctx context.Context, name string, revision int) error
}

// Announcer tells running processes of a change.
type Announcer interface {
	Announce(ctx context.Context, topic string) error
}

type handlers struct {
	store Store
	bus   Announcer
}

// Register adds the routes.
func Register(api rest.API, s Store, bus Announcer) {
	h := handlers{s, bus}
	const one = "/flows/{name}"
	rest.Handle(api, rest.Route{ID: "listFlows", Method: http.MethodGet, Path: "/flows", Summary: "List flows"}, h.list)
	rest.Handle(api, rest.Route{ID: "getFlow", Method: http.MethodGet, Path: one, Summary: "Read a flow's current version"}, h.current)
	rest.Handle(api, rest.Route{ID: "listFlowVersions", Method: http.MethodGet, Path: one + "/versions", Summary: "List a flow's versions, newest first"}, h.versions)
	rest.Handle(api, rest.Route{ID: "getFlowVersion", Method: http.MethodGet, Path: one + "/versions/{version}", Summary: "Read a version"}, h.version)
	rest.Handle(api, rest.Route{ID: "rollBackFlow", Method: http.MethodPost, Path: one + "/rollback", Summary: "Publish an earlier version again, as a new one"}, h.rollBack)
	rest.Handle(api, rest.Route{ID: "getDraft", Method: http.MethodGet, Path: one + "/draft", Summary: "Read a flow's draft"}, h.draft)
	rest.Handle(api, rest.Route{ID: "saveDraft", Method: http.MethodPut, Path: one + "/draft", Summary: "Save a draft, valid or not", MaxBody: resource.MaxFileBytes, Unaudited: true}, h.saveDraft)
	rest.Handle(api, rest.Route{ID: "discardDraft", Method: http.MethodDelete, Path: one + "/draft", Summary: "Discard the draft, and return it"}, h.discardDraft)
	rest.Handle(api, rest.Route{ID: "publishFlow", Method: http.MethodPost, Path: one + "/publish", Summary: "Publish the draft"}, h.publishDraft)
	rest.Handle(api, rest.Route{ID: "checkFlow", Method: http.MethodPost, Path: one + "/check", Summary: "Find the mistakes in a definition, and store nothing", MaxBody: resource.MaxFileBytes, Unaudited: true}, h.check)
	rest.Handle(api, rest.Route{ID: "writeFlowAsYAML", Method: http.MethodPost, Path: one + "/yaml", Summary: "Write a definition as a YAML file, and store nothing", MaxBody: resource.MaxFileBytes, Unaudited: true}, writeYAML)
}

// Named is the path of every route about one flow.
type Named struct {
	Name string `path:"name" pattern:"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$" patternDescription:"a resource's name"`
}

// FlowSummary says where a flow stands.
type FlowSummary struct {
	Name          string `json:"name"`
	Version       int    `json:"version,omitempty" doc:"The version on which new sessions start. Absent if it was never published."`
	DraftRevision int    `json:"draftRevision,omitempty"`
	DraftSavedBy  string `json:"draftSavedBy,omitempty"`
}

// FlowVersion is a published flow. It never changes.
type FlowVersion struct {
	Version     int             `json:"version"`
	PublishedAt time.Time       `json:"publishedAt"`
	Definition  json.RawMessage `json:"definition,omitempty" doc:"Absent in lists."`
}

func (h handlers) list(ctx context.Context, paging *rest.Paging) (rest.Page[FlowSummary], error) {
	return rest.List(*paging, func(after string, limit int) ([]store.FlowSummary, error) {
		return h.store.Flows(ctx, after, limit)
	}, func(row store.FlowSummary) (FlowSummary, string) { return FlowSummary(row), row.Name })
}

type versionsQuery struct {
	Named
	rest.Paging
}

func (h handlers) versions(ctx context.Context, q *versionsQuery) (rest.Page[FlowVersion], error) {
	return rest.List(q.Paging, func(below, limit int) ([]store.Publication, error) {
		return h.store.Publications(ctx, q.Name, below, limit)
	}, func(row store.Publication) (FlowVersion, int) {
		return FlowVersion{Version: row.Version, PublishedAt: row.CreatedAt.UTC()}, row.Version
	})
}

func (h handlers) current(ctx context.Context, path *Named) (FlowVersion, error) {
	return h.read(ctx, path.Name, 0)
}

type versionPath struct {
	Named
	Version int `path:"version" minimum:"1" maximum:"2000000000"`
}

func (h handlers) version(ctx context.Context, path *versionPath) (FlowVersion, error) {
	return h.read(ctx, path.Name, path.Version)
}

// read gives a version, or the latest for 0.
func (h handlers) read(ctx context.Context, name string, version int) (FlowVersion, error) {
	below := 0
	if version > 0 {
		below = version + 1
	}
	found, err := h.store.Publications(ctx, name, below, 1)
	if err != nil {
		return FlowVersion{}, err
	}
	if len(found) == 0 || version > 0 && found[0].Version != version {
		return FlowVersion{}, store.ErrNotFound
	}
	published, err := h.store.FlowVersion(ctx, name, found[0].Version)
	if err != nil {
		return FlowVersion{}, err
	}
	definition, err := json.Marshal(published.Definition)
	return FlowVersion{Version: found[0].Version, PublishedAt: found[0].CreatedAt.UTC(), Definition: definition}, err
}

type rollBackRequest struct {
	Named
	Body struct {
		Version int `json:"version" minimum:"1" maximum:"2000000000"`
		Replacing
	}
}

// Replacing keeps a publication from undoing one that its author has not seen.
type Replacing struct {
	Replaces *int `json:"replaces,omitempty" minimum:"0" doc:"If given, this must still be the current version, or 0 if there is none."`
}

func (h handlers) rollBack(ctx context.Context, r *rollBackRequest) (FlowVersion, error) {
	earlier, err := h.store.FlowVersion(ctx, r.Name, r.Body.Version)
	if err != nil {
		return FlowVersion{}, err
	}
	return h.publish(ctx, earlier, r.Body.Replaces)
}

func (h handlers) publish(ctx context.Context, f *resource.Flow, replaces *int) (FlowVersion, error) {
	stored, err := h.store.PutResource(ctx, resource.Document{Resource: f}, replaces)
	if _, invalid := errors.AsType[*resource.Error](err); invalid {
		return FlowVersion{}, huma.Error422UnprocessableEntity(err.Error())
	} else if errors.Is(err, store.ErrStaleResource) {
		return FlowVersion{}, rest.Refuse(http.StatusConflict, "stale-version", "another version has been published meanwhile; read it")
	} else if err != nil {
		return FlowVersion{}, err
	}
	_ = h.bus.Announce(ctx, catalog.Topic) // without it, processes notice within seconds
	return h.read(ctx, f.Name, stored.Version)
}
