package lists

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

const exportPage = 1000

// fieldPrefix sets a field apart from a column of the same name that means something else.
const fieldPrefix = "field:"

type exportQuery struct {
	Filter  string `query:"filter" doc:"A ContactFilter, in JSON."`
	Segment string `query:"segment" doc:"The id or name of a segment, in place of a filter."`
}

func (l *Lists) export(w http.ResponseWriter, r *http.Request, q *exportQuery) error {
	ctx := r.Context()
	filter, err := l.filterOf(ctx, q)
	if err != nil {
		return err
	}
	fields, err := l.fieldNames(ctx)
	if err != nil {
		return err
	}
	header := []string{columnID, columnName, columnPhone, columnTags, columnConsentSource, columnConsentAt, columnOptedOut, columnCreatedAt}
	for _, field := range fields {
		if key := sheet.Key(field); meaningOf(key) != aField || key == columnName || key == columnPhone {
			field = fieldPrefix + field
		}
		header = append(header, field)
	}
	return download(w, "contacts-"+l.now().Format(time.DateOnly)+".csv", header, func(out *sheet.Writer) error {
		query, written := store.ContactQuery{Filter: filter, Limit: exportPage}, 0
		for {
			var page []store.ListedContact
			if err := bounded(ctx, func(ctx context.Context) (err error) {
				page, err = l.store.Contacts(ctx, query)
				return err
			}); err != nil || len(page) == 0 {
				return err
			}
			written += len(page)
			query.AfterID, rest.ExchangeOf(ctx).Detail = page[len(page)-1].ID, fmt.Sprintf("contacts %d", written)
			for _, contact := range page {
				if err := out.Write(cellsOf(contact, fields)...); err != nil {
					return err
				}
			}
		}
	})
}

func (l *Lists) filterOf(ctx context.Context, q *exportQuery) (filter store.ContactFilter, err error) {
	if q.Segment != "" {
		if q.Filter != "" {
			return filter, huma.Error422UnprocessableEntity("give a filter or a segment, not both")
		}
		err = bounded(ctx, func(ctx context.Context) error {
			segment, err := l.store.Segment(ctx, q.Segment)
			filter = segment.Filter
			return err
		})
		return filter, err
	}
	// A condition that was passed over would export people whom it leaves out.
	decoder := json.NewDecoder(strings.NewReader(cmp.Or(q.Filter, "{}")))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&filter); err != nil {
		return filter, huma.Error422UnprocessableEntity("filter is not a ContactFilter in JSON: " + err.Error())
	}
	for _, field := range filter.Fields {
		if !slices.Contains([]string{"is", "isNot", "filled", "empty"}, field.Test) {
			return filter, huma.Error422UnprocessableEntity("a field's test is one of is, isNot, filled and empty")
		}
	}
	return filter, nil
}

func cellsOf(c store.ListedContact, fields []string) []string {
	cells := []string{c.ID, c.Name, c.Phone, strings.Join(c.Tags, ", "), c.ConsentSource, timeOf(c.ConsentAt), strconv.FormatBool(c.OptedOut), timeOf(c.CreatedAt)}
	for _, field := range fields {
		text, isText := c.Fields[field].(string)
		if !isText && c.Fields[field] != nil {
			encoded, _ := json.Marshal(c.Fields[field]) // it came from JSON
			text = string(encoded)
		}
		cells = append(cells, text)
	}
	return cells
}

func timeOf(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
