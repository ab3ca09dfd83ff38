package trials

import (
	"cmp"
	"context"
	"maps"
	"net/http"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/replay"
	"github.com/flowai/flowai/internal/roles/core/flows"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

// FlowReplay asks how real conversations would go.
type FlowReplay struct {
	Candidate
	Limit int `json:"limit,omitempty" minimum:"1" maximum:"10000" doc:"How many of the latest. By default, 1,000."`
}

type replayRequest struct {
	flows.Named
	Body FlowReplay
}

// replay is for admins alone, who see every queue: a bot may repeat what was said in a restricted one.
func (t Trials) replay(ctx context.Context, r *replayRequest) (replay.Report, error) {
	if !rest.CallerOf(ctx).HasScope("chats:read") {
		return replay.Report{}, rest.Forbid("this shows what customers wrote, so it also needs a key with the scope chats:read")
	}
	drafts, versions, err := t.reach(ctx, r.Name, r.Body.Candidate)
	if err != nil {
		return replay.Report{}, err
	}
	maps.DeleteFunc(drafts, func(name string, _ *flow.Flow) bool { return versions[name] > 0 })
	report, err := replay.Replay{
		Records: t.Store, Published: t.Catalog.Library(ctx, nil), Drafts: drafts,
		Flows: []string{r.Name}, Limit: cmp.Or(r.Body.Limit, replay.DefaultLimit), Now: t.Now(),
	}.Run(ctx)
	if ctx.Err() != nil {
		return report, rest.Refuse(http.StatusUnprocessableEntity, "replay-too-slow", "the replay took too long: ask for fewer conversations")
	}
	return report, err
}
