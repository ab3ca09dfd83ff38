// Package reports serves figures over a range of days, as JSON and as CSV.
package reports

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

const (
	// countInterval can be long, since a request counts what is left.
	countInterval = 15 * time.Second
	// countSpell is how long a backlog is worked at under one deadline.
	countSpell = 30 * time.Second

	// How long a request waits for the backlog to be counted.
	pagePatience     = 250 * time.Millisecond
	downloadPatience = 10 * time.Second

	storeTimeout = 30 * time.Second
)

// Reports is the feature.
type Reports struct {
	Store   *store.Store
	Catalog *catalog.Catalog
	// Timezone is the business's.
	Timezone string
	Log      *zap.Logger
	Now      func() time.Time
}

// Run counts what has been stored, until ctx ends. Any number of processes may run it.
func (r Reports) Run(ctx context.Context) {
	for failing := false; ctx.Err() == nil; {
		spell, end := context.WithTimeout(ctx, countSpell+storeTimeout)
		left, err := r.Store.CountBacklog(spell, time.After(countSpell))
		end()
		if err != nil && !failing && ctx.Err() == nil {
			r.Log.Warn("cannot bring reports up to date; will try again", zap.Error(err))
		}
		if failing = err != nil; left == 0 {
			select {
			case <-time.After(countInterval):
			case <-ctx.Done():
			}
		}
	}
}

// ReportSettings is what reports go by unless a request says otherwise.
type ReportSettings struct {
	Timezone string `json:"timezone"`
}

func route(id, path, summary string) rest.Route {
	return rest.Route{ID: id, Method: http.MethodGet, Path: "/reports" + path, Summary: summary, Role: store.RoleSupervisor}
}

// Register adds the routes.
func (r Reports) Register(api rest.API) {
	rest.Handle(api, route("getReportSettings", "", "Read the business's time zone"), func(context.Context, *struct{}) (ReportSettings, error) {
		return ReportSettings{r.Timezone}, nil
	})
	offer(r, api, "Volume", "volume", "messages and conversations, by channel", r.volume)
	offer(r, api, "Resolution", "resolution", "conversations resolved by flows, agents and people", r.resolution)
	offer(r, api, "Billing", "billing", "the delivered messages that Meta bills, by category", r.billing)
	show(r, api, route("getFlowsReport", "/flows", "List flows by their traffic"), r.flows)
	offer(r, api, "Traffic", "traffic", "traffic and drop-off in a flow's blocks", r.traffic)
	offer(r, api, "Events", "events", "how often each event was recorded", r.events)
	offer(r, api, "Event", "event", "one event over time, and by a property", r.event)
	offer(r, api, "Service", "service", "tickets' waiting and response times and satisfaction", r.service)

	rows := route("downloadTicketsReport", "/tickets.csv", "Download a row for each ticket, with its contact")
	rows.Audited = true
	rest.Stream(api, rows, rest.Bodies{}, r.ticketRows)
}

// A request is the parameters of a report, all of which have a Range.
type request interface{ days() Range }

// A table is a report that can be written as CSV.
type table interface {
	header() []string
	write(out *sheet.Writer) error
}

func show[In request, Out any](r Reports, api rest.API, route rest.Route, build func(context.Context, scope, In) (Out, error)) {
	rest.Handle(api, route, func(ctx context.Context, in *In) (out Out, err error) {
		s, err := r.open(ctx, (*in).days(), pagePatience)
		if err != nil {
			return out, err
		}
		return build(ctx, s, *in)
	})
}

// offer adds a report's two routes.
func offer[In request, Out table](r Reports, api rest.API, id, name, subject string, build func(context.Context, scope, In) (Out, error)) {
	show(r, api, route("get"+id+"Report", "/"+name, "Report on "+subject), build)
	download := route("download"+id+"Report", "/"+name+".csv", "Download "+subject)
	rest.Stream(api, download, rest.Bodies{}, func(w http.ResponseWriter, request *http.Request, in *In) error {
		ctx, cancel := context.WithTimeout(request.Context(), storeTimeout)
		defer cancel()
		s, err := r.openDownload(ctx, (*in).days())
		if err != nil {
			return err
		}
		out, err := build(ctx, s, *in)
		if err != nil {
			return err
		}
		return rest.Download(w, s.filename(name), out.header(), out.write)
	})
}

// cells writes texts and whole numbers for a row.
func cells(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = fmt.Sprint(value)
	}
	return row
}
