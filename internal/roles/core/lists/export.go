package lists

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/roles/core/contacts"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

const exportPage = 1000

// fieldPrefix sets a field apart from a column of the same name that means something else.
const fieldPrefix = "field:"

func (l *Lists) export(w http.ResponseWriter, r *http.Request, q *contacts.Selection) error {
	ctx := r.Context()
	var filter store.ContactFilter
	if err := bounded(ctx, func(ctx context.Context) (err error) {
		filter, err = q.AsFilter(ctx, l.store.Segment)
		return err
	}); err != nil {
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
	return rest.Download(w, "contacts-"+l.now().Format(time.DateOnly)+".csv", header, func(out *sheet.Writer) error {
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
