package lists

import (
	"context"
	"fmt"
	"net/http"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

// A part is added in one transaction, for which on SQLite every conversation waits.
const (
	partCells = 1000
	partBytes = 256 << 10
)

type importQuery struct {
	FileQuery
	NameColumn    string   `query:"nameColumn" doc:"By default it is found."`
	SkipColumns   []string `query:"skipColumns" doc:"Headers to ignore. Other columns become fields."`
	Tags          []string `query:"tags" maxItems:"20" doc:"Given to everybody."`
	ConsentSource string   `query:"consentSource" maxLength:"200" doc:"Records that these people agreed to marketing, and where. Opt-outs stand."`
}

// ContactImport is how far an import has come.
type ContactImport struct {
	ID      string `json:"id"`
	Status  string `json:"status" enum:"adding,done"`
	Total   int    `json:"total"`
	Created int    `json:"created"`
	Updated int    `json:"updated" doc:"Those who were contacts already."`
}

// AcceptedImport is an import that will be completed, whatever happens to the caller or the process.
type AcceptedImport struct {
	ContactImport
	Report sheet.Report `json:"report"`
}

func (l *Lists) importContacts(w http.ResponseWriter, r *http.Request, q *importQuery) error {
	ctx := r.Context()
	list, done, err := q.Receive(w, r, q.DefaultRegion)
	if err != nil {
		return err
	}
	defer done()
	fields, err := l.fieldNames(ctx)
	if err != nil {
		return err
	}
	columns, err := newMapping(list, q, fields)
	if err != nil {
		return err
	}
	var id string
	if err := bounded(ctx, func(ctx context.Context) (err error) {
		id, err = l.store.BeginContactImport(ctx)
		return err
	}); err != nil {
		return err
	}
	defer l.nudge()
	if err := l.stage(ctx, id, list, columns); err != nil {
		// If this fails too, the import is dropped for its silence.
		_ = bounded(ctx, func(ctx context.Context) error { return l.store.DropContactImport(ctx, id) })
		return err
	}
	report := list.Report()
	rest.ExchangeOf(ctx).Detail = fmt.Sprintf("contacts %d", report.Accepted)
	answer(w, http.StatusAccepted, AcceptedImport{ContactImport{ID: id, Status: store.ImportAdding, Total: report.Accepted}, report})
	return nil
}

// stage stores the whole list and only then accepts it, so that a failure adds nobody.
func (l *Lists) stage(ctx context.Context, id string, list *sheet.Reader, columns mapping) error {
	var part []store.ImportedContact
	place, cells, bytes := 0, 0, 0
	flush := func() error {
		if len(part) == 0 {
			return nil
		}
		err := bounded(ctx, func(ctx context.Context) error { return l.store.StageContacts(ctx, id, place, part) })
		part, place, cells, bytes = part[:0], place+1, 0, 0
		return err
	}
	err := eachRow(list, func(row sheet.Row) error {
		if row.Rejection != nil {
			return nil
		}
		contact, err := columns.contactOf(row)
		if err != nil {
			return err
		}
		const cellsOfContact = 4 // its own row, its alias and its search words
		part, cells = append(part, contact), cells+cellsOfContact+len(contact.Fields)+len(contact.Tags)
		for _, cell := range row.Values {
			bytes += len(cell)
		}
		if cells < partCells && bytes < partBytes {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	if report := list.Report(); report.Accepted == 0 {
		first := report.Rejections[0]
		return rest.Refuse(http.StatusUnprocessableEntity, string(sheet.Empty), fmt.Sprintf("every row is rejected, as on line %d: %s", first.Line, first.Message))
	}
	if err := flush(); err != nil {
		return err
	}
	return bounded(ctx, func(ctx context.Context) error { return l.store.AcceptContactImport(ctx, id) })
}

type importPath struct {
	ID string `path:"id"`
}

func (l *Lists) getImport(ctx context.Context, path *importPath) (ContactImport, error) {
	row, err := l.store.ContactImport(ctx, path.ID)
	return ContactImport{ID: row.ID, Status: row.Status, Total: row.Total, Created: row.Created, Updated: row.Updated}, err
}
