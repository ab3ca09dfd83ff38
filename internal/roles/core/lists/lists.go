// Package lists previews spreadsheets, and takes contacts from them and out to them.
package lists

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// storeTimeout is for each call to the database, since a transfer as a whole has no deadline.
const storeTimeout = 30 * time.Second

// Store holds contacts, and imports on their way.
type Store interface {
	Contacts(ctx context.Context, q store.ContactQuery) ([]store.ListedContact, error)
	ContactVocabulary(ctx context.Context) (tags, fields []string, err error)
	Segment(ctx context.Context, idOrName string) (store.Segment, error)

	BeginContactImport(ctx context.Context) (id string, err error)
	StageContacts(ctx context.Context, id string, place int, people []store.ImportedContact) error
	AcceptContactImport(ctx context.Context, id string) error
	DropContactImport(ctx context.Context, id string) error
	ContactImport(ctx context.Context, id string) (store.ContactImport, error)
	DueContactImports(ctx context.Context) ([]string, error)
	AdvanceContactImport(ctx context.Context, id string) error
}

// Lists is the feature.
type Lists struct {
	store Store
	log   *zap.Logger
	now   func() time.Time
	// wake tells Run that an import is due.
	wake chan struct{}
}

// New returns the feature.
func New(s Store, log *zap.Logger, now func() time.Time) *Lists {
	return &Lists{store: s, log: log, now: now, wake: make(chan struct{}, 1)}
}

// Register adds the routes.
func (l *Lists) Register(api rest.API) {
	const role = store.RoleSupervisor
	rest.Stream(api, rest.Route{ID: "previewList", Method: http.MethodPost, Path: "/lists/preview", Summary: "Say what a CSV or XLSX list holds, and keep nothing", Role: role, Unaudited: true},
		rest.Bodies{TakesBytes: true, Answer: ListPreview{}}, preview)
	rest.Stream(api, rest.Route{ID: "listRejections", Method: http.MethodPost, Path: "/lists/rejections", Summary: "Give the rejected and duplicate rows of a list, as CSV", Role: role, Unaudited: true},
		rest.Bodies{TakesBytes: true}, rejections)
	rest.Stream(api, rest.Route{ID: "importContacts", Method: http.MethodPost, Path: "/contacts/imports", Summary: "Add the people of a CSV or XLSX list to the contacts", Role: role, Status: http.StatusAccepted},
		rest.Bodies{TakesBytes: true, Answer: AcceptedImport{}}, l.importContacts)
	rest.Handle(api, rest.Route{ID: "getContactImport", Method: http.MethodGet, Path: "/contacts/imports/{id}", Summary: "Follow an import of contacts", Role: role}, l.getImport)
	rest.Stream(api, rest.Route{ID: "exportContacts", Method: http.MethodGet, Path: "/contacts/export", Summary: "Download contacts as CSV", Role: role, Audited: true},
		rest.Bodies{}, l.export)
}

// FileQuery says how to read the file in a request's body.
type FileQuery struct {
	rest.ListQuery
	DefaultRegion string `query:"defaultRegion" default:"BR" doc:"The country of phones that have no country code."`
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has left
}

func bounded(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return call(ctx)
}

// fieldNames lists the fields that contacts have.
func (l *Lists) fieldNames(ctx context.Context) (fields []string, err error) {
	err = bounded(ctx, func(ctx context.Context) error {
		_, fields, err = l.store.ContactVocabulary(ctx)
		return err
	})
	return fields, err
}
