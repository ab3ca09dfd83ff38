// Package trials tries a flow before it is published: with a made-up customer,
// with its saved tests, and with the latest real conversations.
package trials

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/flows"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const (
	// maxBody has room for a definition and for a conversation with its tools' answers.
	maxBody = 2 * resource.MaxFileBytes
	// patience is for real tools and a real model.
	patience = 3 * time.Minute
)

// Trials is the feature.
type Trials struct {
	Store   *store.Store
	Catalog *catalog.Catalog
	Models  agentloop.Model
	Toolbox agentloop.Toolbox
	Now     func() time.Time
}

// Register adds the routes.
func (t Trials) Register(api rest.API) {
	const flow, tests = "/flows/{name}", "/flows/{name}/tests"
	run := func(id, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: http.MethodPost, Path: path, Summary: summary, MaxBody: maxBody, Timeout: patience, Unaudited: true}
	}
	rest.Handle(api, run("tryFlow", flow+"/trial", "Play a made-up customer's conversation with a definition"), t.try)
	rest.Handle(api, run("replayFlow", flow+"/replay", "Run the latest real conversations against a definition"), t.replay)
	rest.Handle(api, run("runFlowTests", tests+"/run", "Run a flow's saved tests against a definition"), t.runTests)
	rest.Handle(api, rest.Route{ID: "listFlowTests", Method: http.MethodGet, Path: tests, Summary: "List a flow's saved tests"}, t.listTests)
	rest.Handle(api, rest.Route{ID: "saveFlowTest", Method: http.MethodPost, Path: tests, Summary: "Save a trial as a test", MaxBody: maxBody, Status: http.StatusCreated}, t.saveTest)
	rest.Do(api, rest.Route{ID: "deleteFlowTest", Method: http.MethodDelete, Path: tests + "/{id}", Summary: "Delete a saved test"}, t.deleteTest)
}

// Candidate is the flow to try.
type Candidate struct {
	Definition json.RawMessage `json:"definition,omitempty" doc:"As in a draft. By default, the stored draft, or else the published version."`
	Drafts     bool            `json:"drafts,omitempty" doc:"Other flows run as their drafts stand. By default they run as published, and only one that never was as its draft."`
}

// FlowTrial is a conversation so far.
type FlowTrial struct {
	Candidate
	flowtest.Rehearsal
	Live  bool                           `json:"live,omitempty" doc:"The last step is new. Only then do tools and askModel apply, and only to it."`
	Tools map[string]flowtest.ToolChoice `json:"tools,omitempty" doc:"How tools answer, by name. One that is left out gives its sample."`
	// AskModel is off by default because it alone leaves a trace, and costs money.
	AskModel bool `json:"askModel,omitempty" doc:"Agents answer, with their real model. Its cost is counted as the playground's."`
}

// FlowTrialResult is how it went.
type FlowTrialResult struct {
	flowtest.Performance
	Versions map[string]int `json:"versions" doc:"The other flows that it can reach, each with the version that runs, or 0 for its draft."`
}

type trialRequest struct {
	flows.Named
	Body FlowTrial
}

func (t Trials) try(ctx context.Context, r *trialRequest) (FlowTrialResult, error) {
	bot, versions, err := t.cast(ctx, r.Name, r.Body.Candidate)
	if err != nil {
		return FlowTrialResult{}, err
	}
	var live *flowtest.Live
	if r.Body.Live {
		live = &flowtest.Live{Choices: r.Body.Tools, Toolbox: t.Toolbox, NewKey: func() string { return ids.New(t.Now()) }}
		if r.Body.AskModel {
			live.Model = t.Models
		}
	}
	performance, err := bot.Rehearse(ctx, r.Name, r.Body.Rehearsal, live)
	if err != nil {
		return FlowTrialResult{}, rest.Invalid(err.Error())
	}
	return FlowTrialResult{performance, versions}, nil
}
