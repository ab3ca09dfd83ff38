package reports

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

const maxGroups = 200

// TicketSelection is the tickets that were opened in a range.
type TicketSelection struct {
	Range
	Queue string `query:"queue" maxLength:"200" doc:"Only the tickets that are in this queue, or ended in it."`
	Field string `query:"field" maxLength:"200" doc:"The name of a contact's field."`
}

func (q TicketSelection) within(s scope) store.TimedQuery {
	return store.TimedQuery{Sight: s.sight, Span: s.calendar.Span, Queue: q.Queue, Field: q.Field}
}

type serviceRequest struct {
	TicketSelection
	By string `query:"by" enum:"queue,attendant,tag,field" default:"queue"`
}

// ServiceGroup describes the tickets that have something in common.
type ServiceGroup struct {
	Key  string `json:"key" doc:"The queue's name, the attendant's id, the tag or the field's value. Empty for the tickets that have none."`
	Name string `json:"name" doc:"What people call it."`
	report.Service
}

// ServiceReport describes the tickets of people's that were opened in a range.
type ServiceReport struct {
	Coverage
	Total    report.Service   `json:"total"`
	ByPeriod []report.Service `json:"byPeriod"`
	Groups   []ServiceGroup   `json:"groups" doc:"The largest first. A ticket is in the group of each of its tags."`
	Omitted  int              `json:"omitted" doc:"How many smaller groups only the download has."`

	heading string
}

// A grouping sorts tickets by a label, which may stand for several keys.
type grouping struct {
	heading string
	label   store.TicketLabel
	keys    func(label string) []string
	names   map[string]string
}

func (r Reports) grouping(ctx context.Context, q serviceRequest) (g grouping, err error) {
	g = grouping{q.By, store.LabelQueue, func(label string) []string { return []string{label} }, map[string]string{}}
	switch q.By {
	case "attendant":
		g.label = store.LabelAssignee
		g.names, err = r.Store.UserNames(ctx)
	case "tag":
		g.label, g.keys = store.LabelTags, func(label string) []string {
			if tags := tagsIn(label); len(tags) > 0 {
				return tags
			}
			return []string{""}
		}
	case "field":
		g.heading, g.label, g.keys = q.Field, store.LabelField, func(label string) []string { return []string{textOf([]byte(label))} }
		if q.Field == "" {
			err = rest.Refuse(http.StatusUnprocessableEntity, "no-field", "by=field needs the name of a contact's field, in field")
		}
	default:
		for _, queue := range r.Catalog.Queues() {
			g.names[queue.Name] = queue.Title
		}
	}
	return g, err
}

func tagsIn(list string) (tags []string) {
	_ = json.Unmarshal([]byte(list), &tags) // the desk writes only lists of texts
	slices.Sort(tags)
	return slices.Compact(tags)
}

func (r Reports) service(ctx context.Context, s scope, q serviceRequest) (ServiceReport, error) {
	g, err := r.grouping(ctx, q)
	if err != nil {
		return ServiceReport{}, err
	}
	var all []*report.Ticket
	byPeriod, byLabel := make([][]*report.Ticket, len(s.Periods)), map[string][]*report.Ticket{}
	if err := r.Store.EachTimedTicket(ctx, q.within(s), g.label, func(t report.Ticket, label string) {
		period := s.calendar.Period(t.Opened)
		all, byPeriod[period], byLabel[label] = append(all, &t), append(byPeriod[period], &t), append(byLabel[label], &t)
	}); err != nil {
		return ServiceReport{}, err
	}
	out := ServiceReport{Coverage: s.Coverage, Total: report.Summarize(all), Groups: []ServiceGroup{}, heading: g.heading}
	for _, tickets := range byPeriod {
		out.ByPeriod = append(out.ByPeriod, report.Summarize(tickets))
	}
	groups := map[string][]*report.Ticket{}
	for label, tickets := range byLabel {
		for _, key := range g.keys(label) {
			groups[key] = append(groups[key], tickets...)
		}
	}
	var keys []string
	keys, out.Omitted = largest(s, byFrequency(groups, func(tickets []*report.Ticket) int64 { return int64(len(tickets)) }), maxGroups)
	for _, key := range keys {
		out.Groups = append(out.Groups, ServiceGroup{key, cmp.Or(g.names[key], key), report.Summarize(groups[key])})
	}
	return out, nil
}

func (r ServiceReport) header() []string {
	header := []string{r.heading, "tickets", "breached"}
	for _, name := range []string{"wait", "first_response", "later_response", "resolution"} {
		header = append(header, name+"_count", name+"_mean_s", name+"_median_s", name+"_p90_s")
	}
	return append(header, "rated", "rated_1", "rated_2", "rated_3", "rated_4", "rated_5")
}

func (r ServiceReport) write(out *sheet.Writer) error {
	for _, g := range r.Groups {
		row := []any{g.Name, g.Tickets, g.Breached}
		for _, spread := range []report.Spread{g.Wait, g.FirstResponse, g.Responses, g.Resolution} {
			row = append(row, spread.Count)
			for _, seconds := range []float64{spread.Mean, spread.Median, spread.P90} {
				row = append(row, wholeSeconds(seconds, spread.Count > 0))
			}
		}
		row = append(row, g.Satisfaction.Count)
		for _, n := range g.Satisfaction.Marks {
			row = append(row, n)
		}
		if err := out.Write(cells(row...)...); err != nil {
			return err
		}
	}
	return nil
}

// wholeSeconds has no decimal point, which a Brazilian spreadsheet would take for a separator of thousands.
func wholeSeconds(seconds float64, measured bool) string {
	if !measured {
		return ""
	}
	return strconv.FormatInt(int64(math.Round(seconds)), 10)
}
