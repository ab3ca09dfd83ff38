package webchat

import (
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	pageSize = 100
	// gapMargin allows for clocks that differ, and for times that are stored in whole seconds.
	gapMargin = 15 * time.Second
	// latest is the "before" of the latest page.
	latest = math.MaxInt64
)

func (g *Gateway) history(c echo.Context, channel *resource.Channel, v visitor) error {
	q, err := readPosition(c)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), storageTimeout)
	defer cancel()
	p, err := g.readPage(ctx, channel, v, q)
	if err != nil {
		return unavailable(c, "the history cannot be read now; try again", err)
	}
	if q.forwards || q.seq == latest {
		g.reminders.note(v, p, g.Now())
	} else {
		p.Cursor = 0 // an old page says nothing of what is new
	}
	return c.JSON(http.StatusOK, p)
}

// position is where a page starts, and which way it goes.
type position struct {
	seq      int64
	forwards bool
}

func readPosition(c echo.Context) (position, error) {
	after, before := c.QueryParam("after"), c.QueryParam("before")
	if after == "" && before == "" {
		return position{seq: latest}, nil
	}
	seq, err := strconv.ParseInt(after+before, 10, 64)
	if err != nil || seq < 0 || after != "" && before != "" {
		return position{}, badRequest("give either after or before, as a message's seq")
	}
	return position{seq: seq, forwards: after != ""}, nil
}

func (g *Gateway) readPage(ctx context.Context, channel *resource.Channel, v visitor, q position) (page, error) {
	chatID, err := g.Store.FindChat(ctx, store.Sender{Channel: channel.Name, ChannelType: channel.Type, Address: message.Address{UserID: v.ID}})
	if errors.Is(err, store.ErrNotFound) {
		return page{Items: []item{}}, nil
	} else if err != nil {
		return page{}, err
	}
	// Redis is asked first, so that SQL has all that Redis had finished.
	lastSeq, horizon := g.inFlight(ctx, chatID)
	read := g.readBackwards
	if q.forwards {
		read = g.readForwards
	}
	p, err := read(ctx, chatID, q.seq, horizon)
	p.incomplete = p.incomplete || p.Cursor < lastSeq
	return p, err
}

// inFlight gives the chat's highest number, and the time before which nothing is
// still on its way to SQL. Without Redis, the history is read as if anything might be.
func (g *Gateway) inFlight(ctx context.Context, chatID string) (lastSeq int64, horizon time.Time) {
	ctx, cancel := context.WithTimeout(ctx, courtesyTimeout)
	defer cancel()
	now := g.Now()
	backlog, err := g.Bus.Backlog(ctx, topology.SessionID(topology.Webchat, chatID))
	if err != nil {
		return math.MaxInt64, time.Time{}
	}
	return backlog.LastSeq, now.Add(-backlog.Age - gapMargin)
}

func (g *Gateway) readForwards(ctx context.Context, chatID string, after int64, horizon time.Time) (page, error) {
	rows, err := g.Store.MessagesAfter(ctx, chatID, after, pageSize+1)
	rows, more := cutPage(rows)
	p := g.assemble(rows, after, horizon)
	// To ask again at once helps only if the cursor has moved.
	p.More = more && p.Cursor > after
	return p, err
}

func (g *Gateway) readBackwards(ctx context.Context, chatID string, before int64, horizon time.Time) (page, error) {
	var found []store.Message
	for {
		rows, err := g.Store.MessagesBefore(ctx, chatID, before, pageSize+1)
		rows, more := cutPage(rows)
		slices.Reverse(rows)
		found = append(rows, found...)
		var start int64
		if more {
			before, start = rows[0].Seq, rows[0].Seq-1
		}
		p := g.assemble(found, start, horizon)
		// A client pages back from an item's number, so there must be one.
		if p.More = more; !more || slices.ContainsFunc(p.Items, func(i item) bool { return i.Seq > 0 }) {
			return p, err
		}
	}
}

// cutPage ends a page between two numbers: a provisional one may be another row's too.
func cutPage(rows []store.Message) (_ []store.Message, more bool) {
	if len(rows) <= pageSize {
		return rows, false
	}
	if end := slices.IndexFunc(rows, func(row store.Message) bool { return row.Seq == rows[pageSize].Seq }); end > 0 {
		return rows[:end], true
	}
	return rows[:pageSize], true
}
