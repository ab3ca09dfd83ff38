package campaigns

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// One transaction of an import takes no more than this, since on SQLite conversations wait for it.
const (
	chunkRows  = 1000
	chunkBytes = 256 << 10
)

// importing runs an import, and leaves nothing of one that fails. add returns the columns.
func (cs *Campaigns) importing(ctx context.Context, id string, replace bool, add func(*store.RecipientImport) ([]string, error)) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*bulkTimeout)
	defer cancel()
	into, err := cs.Store.BeginRecipientImport(ctx, id, replace)
	if err != nil {
		return answer(err)
	}
	columns, err := add(into)
	if err == nil && into.Size() > sheet.MaxRows {
		err = rest.Refuse(http.StatusRequestEntityTooLarge, "campaign-too-large", "a campaign may have 1,000,000 recipients; make another for these")
	}
	if err == nil {
		err = into.Finish(ctx, columns)
	}
	if err != nil {
		if err := into.Abandon(ctx); err != nil {
			cs.Log.Warn("what a failed import wrote will be cleared away later", telemetry.IDs(ctx), zap.String("campaign", id), zap.Error(err))
		}
	}
	return answer(err)
}

func (cs *Campaigns) clear(ctx context.Context, r *Identified) error {
	return cs.importing(ctx, r.ID, true, func(*store.RecipientImport) ([]string, error) { return nil, nil })
}

type importRequest struct {
	Identified
	rest.ListQuery
}

func (cs *Campaigns) importFile(w http.ResponseWriter, r *http.Request, q *importRequest) error {
	ctx, cancel := context.WithTimeout(r.Context(), sqlTimeout)
	defer cancel()
	c, err := cs.Store.Campaign(ctx, q.ID)
	if err != nil {
		return err
	}
	if c.Status != store.CampaignDraft {
		return answer(store.ErrNotDraft)
	}
	list, done, err := q.Receive(w, r, specOf(c).DefaultRegion)
	if err != nil {
		return err
	}
	defer done()
	var keys []string
	for _, column := range list.Columns() {
		keys = append(keys, column.Key)
	}
	if err := cs.importing(r.Context(), c.ID, false, func(into *store.RecipientImport) ([]string, error) {
		if err := into.EachPhone(r.Context(), list.Exclude); err != nil {
			return nil, err
		}
		return keys, copyRows(r.Context(), list, keys, into)
	}); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(list.Report()) // fails only if the caller has left
	return nil
}

// copyRows reads each chunk while the one before it is written.
func copyRows(ctx context.Context, list *sheet.Reader, keys []string, into *store.RecipientImport) error {
	written := make(chan error, 1)
	written <- nil
	for {
		chunk, readErr := readChunk(list, keys)
		if err := <-written; err != nil {
			return err
		}
		percent := int(100 * list.Progress())
		if errors.Is(readErr, io.EOF) {
			return into.Add(ctx, chunk, percent)
		} else if readErr != nil {
			return rest.FromList(readErr)
		}
		go func() { written <- into.Add(ctx, chunk, percent) }()
	}
}

func readChunk(list *sheet.Reader, keys []string) (chunk []store.NewRecipient, err error) {
	values := make(map[string]string, len(keys))
	for rows, size := 0, 0; rows < chunkRows && size < chunkBytes; rows++ {
		row, err := list.Next()
		if err != nil {
			return chunk, err
		}
		if row.Rejection != nil {
			continue
		}
		for i, key := range keys {
			values[key] = row.Values[i]
		}
		data, _ := json.MarshalWithOption(values, json.UnorderedMap()) // only text
		chunk, size = append(chunk, store.NewRecipient{Phone: row.Phone, Data: string(data)}), size+len(data)
	}
	return chunk, nil
}

type segmentRequest struct {
	Identified
	Body struct {
		Segment string `json:"segment" doc:"Its id or name."`
	}
}

// SegmentReport is what a segment has added. Members without a phone are left out.
type SegmentReport struct {
	Accepted   int `json:"accepted"`
	Duplicates int `json:"duplicates" doc:"They were recipients already."`
}

func (cs *Campaigns) importSegment(ctx context.Context, r *segmentRequest) (report SegmentReport, err error) {
	segment, err := cs.Store.Segment(ctx, r.Body.Segment)
	if errors.Is(err, store.ErrNotFound) {
		err = rest.Refuse(http.StatusUnprocessableEntity, "unknown-segment", fmt.Sprintf("there is no segment %q", r.Body.Segment))
	}
	if err != nil {
		return report, err
	}
	err = cs.importing(ctx, r.ID, false, func(into *store.RecipientImport) ([]string, error) {
		return nil, cs.copyMembers(ctx, segment, into, &report)
	})
	return report, err
}

func (cs *Campaigns) copyMembers(ctx context.Context, segment store.Segment, into *store.RecipientImport, report *SegmentReport) error {
	query, had := store.ContactQuery{Filter: segment.Filter, WithPhone: true, Limit: chunkRows}, map[string]bool{}
	total, err := cs.Store.CountContacts(ctx, query)
	if err == nil {
		err = into.EachPhone(ctx, func(phone string) { had[message.CanonicalPhone(phone)] = true })
	}
	for err == nil && into.Size() <= sheet.MaxRows {
		var members []store.ListedContact
		if members, err = cs.Store.Contacts(ctx, query); len(members) == 0 || err != nil {
			break
		}
		var chunk []store.NewRecipient
		for _, member := range members {
			if query.AfterID = member.ID; had[message.CanonicalPhone(member.Phone)] {
				report.Duplicates++
			} else {
				had[message.CanonicalPhone(member.Phone)] = true
				chunk = append(chunk, store.NewRecipient{Phone: strings.TrimPrefix(member.Phone, "+"), Data: "{}"})
			}
		}
		report.Accepted += len(chunk)
		err = into.Add(ctx, chunk, min(100, 100*(report.Accepted+report.Duplicates)/int(max(total, 1))))
	}
	return err
}
