package reports

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sheet"
)

// FlowVisits is how many times any of a flow's blocks was entered.
type FlowVisits struct {
	Flow   string `json:"flow"`
	Visits int64  `json:"visits"`
}

// FlowsReport lists the flows that are published or had traffic, the busiest first.
type FlowsReport struct {
	Coverage
	Items []FlowVisits `json:"items"`
}

func (r Reports) flows(ctx context.Context, s scope, _ Range) (FlowsReport, error) {
	out := FlowsReport{s.Coverage, []FlowVisits{}}
	visits, err := r.Store.Totals(ctx, report.Flows, s.calendar.Span)
	if err != nil {
		return out, err
	}
	for _, name := range r.Catalog.Names(resource.KindFlow) {
		visits[report.Key{Name: name}] += 0
	}
	for key, n := range visits {
		out.Items = append(out.Items, FlowVisits{key.Name, n})
	}
	slices.SortFunc(out.Items, func(a, b FlowVisits) int { return cmp.Or(cmp.Compare(b.Visits, a.Visits), cmp.Compare(a.Flow, b.Flow)) })
	return out, nil
}

type trafficRequest struct {
	Range
	Flow string `query:"flow" required:"true" minLength:"1" maxLength:"200"`
}

// BlockTraffic is what happened in a block, in all versions of its flow.
type BlockTraffic struct {
	Block    string `json:"block"`
	Title    string `json:"title,omitempty" doc:"In the published version."`
	Entered  int64  `json:"entered"`
	Dropped  int64  `json:"dropped" doc:"Questions that timed out, or have had no answer for over an hour."`
	Waiting  int64  `json:"waiting" doc:"Questions of the last hour that have had no answer yet."`
	Failed   int64  `json:"failed"`
	Finished int64  `json:"finished" doc:"The times that the flow ended here, or jumped to another."`
}

// ArrowTraffic is how many times a block led to another.
type ArrowTraffic struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Count int64  `json:"count"`
}

// TrafficReport has the blocks and arrows that had any. Blocks with the most drop-offs come first, and then the busiest.
type TrafficReport struct {
	Coverage
	Blocks []BlockTraffic `json:"blocks"`
	Arrows []ArrowTraffic `json:"arrows"`
}

func (r Reports) traffic(ctx context.Context, s scope, q trafficRequest) (TrafficReport, error) {
	span := s.calendar.Span
	counts, countsErr := r.Store.Totals(ctx, report.Blocks(q.Flow), span)
	recent, recentErr := r.Store.Totals(ctx, report.Blocks(q.Flow), report.Recent(span, r.Now().UnixMilli()))
	arrows, arrowsErr := r.Store.Totals(ctx, report.Arrows(q.Flow), span)
	published, publishedErr := r.publishedBlocks(ctx, message.Clean(q.Flow))
	out := TrafficReport{s.Coverage, []BlockTraffic{}, []ArrowTraffic{}}

	seen := map[string]bool{}
	for key := range counts {
		if seen[key.Name] {
			continue
		}
		seen[key.Name] = true
		of := func(what string) report.Key { return report.Key{Name: key.Name, Detail: what} }
		// More may have been counted between the two readings.
		waiting := min(recent[of(report.Asked)], counts[of(report.Asked)])
		out.Blocks = append(out.Blocks, BlockTraffic{
			Block: key.Name, Title: published[key.Name].Title, Entered: counts[of(report.Entered)],
			Dropped: counts[of(report.TimedOut)] + counts[of(report.Asked)] - waiting, Waiting: waiting,
			Failed: counts[of(report.Failed)], Finished: counts[of(report.Finished)],
		})
	}
	slices.SortFunc(out.Blocks, func(a, b BlockTraffic) int {
		return cmp.Or(cmp.Compare(b.Dropped, a.Dropped), cmp.Compare(b.Entered, a.Entered), cmp.Compare(a.Block, b.Block))
	})
	for key, n := range arrows {
		out.Arrows = append(out.Arrows, ArrowTraffic{key.Name, key.Detail, n})
	}
	slices.SortFunc(out.Arrows, func(a, b ArrowTraffic) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return out, cmp.Or(countsErr, recentErr, arrowsErr, publishedErr)
}

// publishedBlocks has none for a flow that is only a draft, or has been deleted.
func (r Reports) publishedBlocks(ctx context.Context, name string) (blocks map[string]flow.Block, err error) {
	version, err := r.Catalog.LatestVersion(ctx, name)
	if errors.Is(err, catalog.ErrUnknown) {
		return blocks, nil
	} else if err != nil {
		return nil, err
	}
	published, err := r.Store.FlowVersion(ctx, name, version)
	if err != nil {
		return nil, err
	}
	return published.Blocks, nil
}

func (TrafficReport) header() []string {
	return []string{"block", "title", "entered", "dropped", "waiting", "failed", "finished"}
}

func (t TrafficReport) write(out *sheet.Writer) error {
	for _, b := range t.Blocks {
		if err := out.Write(cells(b.Block, b.Title, b.Entered, b.Dropped, b.Waiting, b.Failed, b.Finished)...); err != nil {
			return err
		}
	}
	return nil
}
