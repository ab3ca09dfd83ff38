package webchat

import (
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// page is a part of a chat's history.
type page struct {
	Items []item `json:"items"`
	// Cursor is the number up to which nothing is missing.
	Cursor int64 `json:"cursor"`
	// More says that there is another page in the direction asked.
	More bool `json:"more"`

	// incomplete says that the chat has messages beyond the cursor.
	incomplete bool
}

// assemble makes a page of rows that follow a cursor, in the order of their numbers.
//
// Rows reach SQL late and in any order, and their statuses later still. So the
// cursor stops before a number that is missing or pending, unless that dates from
// before the horizon: then it was lost with Redis or became a dead letter.
func (g *Gateway) assemble(rows []store.Message, cursor int64, horizon time.Time) page {
	p := page{Items: []item{}, Cursor: cursor}
	var unplaced []item
	var stopped, replyHeld bool
	for _, row := range rows {
		old := row.CreatedAt.Before(horizon) && row.StatusAt.Before(horizon)
		pending := row.Status == message.Pending && !old
		shown, visible := g.storedItem(row)
		if pending && row.Direction == store.In {
			// Its number is provisional. The real one is a gap until the row gets it.
			if p.incomplete, shown.Seq = true, 0; visible {
				unplaced = append(unplaced, shown)
			}
			continue
		}
		// A pending reply may be in its pause, and may yet expire or be overruled.
		replyHeld = replyHeld || pending
		if stopped = stopped || pending || row.Seq > p.Cursor+1 && !old; stopped {
			p.incomplete = true
		} else {
			p.Cursor = row.Seq
		}
		if visible && (row.Direction == store.In || !replyHeld) {
			p.Items = append(p.Items, shown)
		}
	}
	p.Items = append(p.Items, unplaced...)
	return p
}
