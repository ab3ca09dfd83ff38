package flows

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Draft is a flow's next version. No customer reaches it.
type Draft struct {
	Revision    int             `json:"revision"`
	Definition  json.RawMessage `json:"definition"`
	Problems    []string        `json:"problems" nullable:"false" doc:"The faults within it that keep it from being published."`
	BaseVersion int             `json:"baseVersion,omitempty" doc:"The published version that it started from, if its author said."`
	SavedBy     string          `json:"savedBy,omitempty" doc:"The name of a user or a key."`
	UpdatedAt   time.Time       `json:"updatedAt"`
}

func present(row store.FlowDraft) (Draft, *resource.Flow) {
	draft := Draft{Revision: row.Revision, Definition: json.RawMessage(row.Spec), Problems: []string{}, BaseVersion: row.BaseVersion, SavedBy: row.SavedBy, UpdatedAt: row.UpdatedAt.UTC()}
	parsed, problems := resource.ParseFlow(row.Name, draft.Definition)
	for _, p := range problems {
		draft.Problems = append(draft.Problems, strings.TrimPrefix(strings.Join(p.Path, ".")+": "+p.Message, ": "))
	}
	return draft, parsed
}

func (h handlers) draft(ctx context.Context, path *Named) (Draft, error) {
	row, err := h.store.Draft(ctx, path.Name)
	if err != nil {
		return Draft{}, err
	}
	draft, _ := present(row)
	return draft, nil
}

type saveRequest struct {
	Named
	Body struct {
		Revision    int             `json:"revision,omitempty" minimum:"0" maximum:"2000000000" doc:"The revision that this replaces. Leave it out if there is no draft."`
		Definition  json.RawMessage `json:"definition" doc:"A Flow resource without its kind and name."`
		BaseVersion int             `json:"baseVersion,omitempty" minimum:"0" maximum:"2000000000" doc:"The published version that it started from, so that the console can warn of a later one."`
	}
}

func (h handlers) saveDraft(ctx context.Context, r *saveRequest) (Draft, error) {
	row, err := h.store.SaveDraft(ctx, store.FlowDraft{
		Name: r.Name, Revision: r.Body.Revision, Spec: string(r.Body.Definition), BaseVersion: r.Body.BaseVersion, SavedBy: rest.CallerOf(ctx).Name,
	})
	if err != nil {
		return Draft{}, conflict(err)
	}
	draft, _ := present(row)
	return draft, nil
}

type discardRequest struct {
	Named
	Revision int `query:"revision" minimum:"0" maximum:"2000000000" doc:"If given, the draft must still be at this revision."`
}

func (h handlers) discardDraft(ctx context.Context, r *discardRequest) (Draft, error) {
	draft, err := h.draft(ctx, &r.Named)
	if err != nil {
		return Draft{}, err
	}
	if r.Revision != 0 && r.Revision != draft.Revision {
		return Draft{}, conflict(store.ErrStaleDraft)
	}
	return draft, conflict(h.store.DiscardDraft(ctx, r.Name, draft.Revision))
}

type publishRequest struct {
	Named
	Body *struct {
		Revision int `json:"revision,omitempty" doc:"If given, the draft must still be at this revision."`
		Replacing
	}
}

func (h handlers) publishDraft(ctx context.Context, r *publishRequest) (FlowVersion, error) {
	row, err := h.store.Draft(ctx, r.Name)
	if err != nil {
		return FlowVersion{}, err
	}
	if r.Body != nil && r.Body.Revision != 0 && r.Body.Revision != row.Revision {
		return FlowVersion{}, conflict(store.ErrStaleDraft)
	}
	draft, parsed := present(row)
	if len(draft.Problems) > 0 {
		return FlowVersion{}, huma.Error422UnprocessableEntity(strings.Join(draft.Problems, "\n"))
	}
	var replaces *int
	if r.Body != nil {
		replaces = r.Body.Replaces
	}
	version, err := h.publish(ctx, parsed, replaces)
	if err != nil {
		return FlowVersion{}, err
	}
	// A draft that was saved again meanwhile stays.
	if err := h.store.DiscardDraft(ctx, r.Name, row.Revision); err != nil && !errors.Is(err, store.ErrStaleDraft) {
		return FlowVersion{}, err
	}
	return version, nil
}

func conflict(err error) error {
	if errors.Is(err, store.ErrStaleDraft) {
		return rest.Refuse(http.StatusConflict, "stale-draft", err.Error()+"; read it again")
	}
	return err
}
