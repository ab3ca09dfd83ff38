package reports

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

const ticketPage = 1000

// ticketRows reads a page at a time, so that a slow reader holds no connection to the database.
func (r Reports) ticketRows(w http.ResponseWriter, request *http.Request, q *TicketSelection) error {
	ctx, cancel := context.WithTimeout(request.Context(), storeTimeout)
	defer cancel()
	s, err := r.openDownload(ctx, q.Range)
	if err != nil {
		return err
	}
	header := []string{
		"number", "id", "opened_at", "closed_at", "status", "open_reason", "close_reason", "channel", "contact", "phone", "queue", "attendant", "tags",
		"wait_s", "first_response_s", "later_responses", "later_response_mean_s", "resolution_s", "breached", "rating",
	}
	if q.Field != "" {
		header = append(header, "field:"+q.Field)
	}
	return rest.Download(w, s.filename("tickets"), header, func(out *sheet.Writer) error {
		var after store.TimedTicket
		for written := 0; ; {
			ctx, cancel := context.WithTimeout(request.Context(), storeTimeout)
			page, err := r.Store.TimedTickets(ctx, q.within(s), after, ticketPage)
			if cancel(); err != nil || len(page) == 0 {
				return err
			}
			written += len(page)
			rest.ExchangeOf(ctx).Detail = fmt.Sprintf("tickets %d", written)
			for _, after = range page {
				if err := out.Write(ticketCells(after, s.zone)[:len(header)]...); err != nil {
					return err
				}
			}
		}
	})
}

func ticketCells(t store.TimedTicket, zone *time.Location) []string {
	local := func(at int64) string { return time.UnixMilli(at).In(zone).Format(time.DateTime) }
	seconds := func(duration int64) string { return wholeSeconds(float64(duration)/1000, duration != report.Never) }
	var closed, rating string
	if t.Resolution != report.Never {
		closed = local(t.Opened + t.Resolution)
	}
	if t.Rating > 0 {
		rating = strconv.Itoa(t.Rating)
	}
	responses := report.SpreadOf(t.Responses)
	return cells(
		t.Number, t.ID, local(t.Opened), closed, t.Status, t.OpenReason, t.CloseReason, t.Channel, t.ContactName, t.ContactPhone, t.Queue, t.AssigneeName,
		strings.Join(tagsIn(t.Tags), ", "), seconds(t.Wait), seconds(t.FirstResponse), responses.Count, wholeSeconds(responses.Mean, responses.Count > 0),
		seconds(t.Resolution), t.Breached, rating, textOf([]byte(t.Field)),
	)
}
