// Package campaigns sends one WhatsApp template to many people, once each, and keeps what became of it.
//
// SQL is the only authority. A window of recipients is marked as queued in the
// transaction that puts it in an outbox, and Redis takes each window once.
package campaigns

import (
	"context"
	"net/http"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

const (
	// sqlTimeout is when a silent database counts as away.
	sqlTimeout = 30 * time.Second
	// bulkTimeout is for a request that goes over every recipient.
	bulkTimeout   = 10 * time.Minute
	sweepInterval = 15 * time.Second
)

// Options are what the feature works with.
type Options struct {
	Store   *store.Store
	Bus     *choreo.Bus
	Catalog *catalog.Catalog
	Graph   *meta.Graph
	Log     *zap.Logger
	Now     func() time.Time
}

// Campaigns is the feature.
type Campaigns struct {
	Options
	// started cuts short the idle wait of this process's dispatcher.
	started chan struct{}
}

// New returns the feature.
func New(options Options) *Campaigns { return &Campaigns{options, make(chan struct{}, 1)} }

// Register adds the routes.
func (cs *Campaigns) Register(api rest.API) {
	route := func(id, method, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: method, Path: "/campaigns" + path, Summary: summary, Role: store.RoleSupervisor}
	}
	bulk := func(r rest.Route) rest.Route {
		r.Timeout = bulkTimeout
		return r
	}
	create := route("createCampaign", http.MethodPost, "", "Create a draft")
	create.Status = http.StatusCreated
	preview := route("previewCampaign", http.MethodPost, "/{id}/preview", "Fill a template for the first recipient")
	preview.Unaudited = true

	rest.Handle(api, route("listCampaigns", http.MethodGet, "", "List campaigns, newest first"), cs.list)
	rest.Handle(api, route("listCampaignFlows", http.MethodGet, "/flows", "Name the flows that a reply can open"), cs.flows)
	rest.Handle(api, create, cs.create)
	rest.Handle(api, route("getCampaign", http.MethodGet, "/{id}", "Read a campaign and its funnel"), cs.get)
	rest.Handle(api, route("replaceCampaign", http.MethodPut, "/{id}", "Replace the settings of a draft or a paused campaign"), cs.replace)
	rest.Do(api, bulk(route("deleteCampaign", http.MethodDelete, "/{id}", "Delete a draft")), cs.remove)

	rest.Stream(api, route("importRecipients", http.MethodPost, "/{id}/recipients", "Add the people of a CSV or XLSX file to a draft"),
		rest.Bodies{TakesBytes: true, Answer: sheet.Report{}}, cs.importFile)
	rest.Handle(api, bulk(route("addSegment", http.MethodPost, "/{id}/segment", "Add a segment's present members to a draft")), cs.importSegment)
	rest.Do(api, bulk(route("clearRecipients", http.MethodDelete, "/{id}/recipients", "Remove all of a draft's recipients")), cs.clear)
	rest.Handle(api, route("listRecipients", http.MethodGet, "/{id}/recipients", "List recipients, in the order of sending"), cs.recipients)
	rest.Stream(api, route("downloadRecipients", http.MethodGet, "/{id}/recipients.csv", "Download the recipients with their results"), rest.Bodies{}, cs.download)

	rest.Handle(api, preview, cs.preview)
	rest.Handle(api, route("testCampaign", http.MethodPost, "/{id}/test", "Send the first recipient's message to another phone"), cs.test)
	rest.Handle(api, route("startCampaign", http.MethodPost, "/{id}/start", "Start a draft, now or at its startAt"), cs.start)
	rest.Handle(api, route("pauseCampaign", http.MethodPost, "/{id}/pause", "Pause a campaign, or make a scheduled one a draft again"), cs.pause)
	rest.Handle(api, route("resumeCampaign", http.MethodPost, "/{id}/resume", "Resume a paused campaign"), cs.resume)
	rest.Handle(api, route("cancelCampaign", http.MethodPost, "/{id}/cancel", "Stop a campaign for good"), cs.cancel)
	rest.Handle(api, bulk(route("retryCampaign", http.MethodPost, "/{id}/retry", "Send again to those whose failure may pass")), cs.retry)
}

// Run sends, and clears away imports that died, until ctx ends. Every core process runs it.
func (cs *Campaigns) Run(ctx context.Context) {
	var dispatching sync.WaitGroup
	defer dispatching.Wait()
	dispatching.Go(func() { newDispatcher(cs).run(ctx) })
	for {
		select {
		case <-time.After(sweepInterval):
		case <-ctx.Done():
			return
		}
		if err := cs.Store.SweepRecipientImports(ctx); err != nil && ctx.Err() == nil {
			cs.Log.Warn("cannot clear away unfinished imports; will try again", zap.Error(err))
		}
	}
}
