// Package knowledge keeps, through the API, the documents that agents search.
package knowledge

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store holds the documents.
type Store interface {
	Resource(ctx context.Context, ref resource.Ref) (store.Stored, error)
	Documents(ctx context.Context, of, afterName string, limit int) ([]store.KnowledgeDocument, error)
	PutDocument(ctx context.Context, of string, d knowledge.Document) (store.KnowledgeDocument, error)
	DeleteDocument(ctx context.Context, of, name string) error
	FindPassages(ctx context.Context, among []string, query string, limit int) ([]knowledge.Found, error)
}

// Document describes a document of some Knowledge.
type Document struct {
	Name      string    `json:"name"`
	Inline    bool      `json:"inline" doc:"Whether it is written in the resource, and so is changed only there."`
	Size      int       `json:"size" doc:"Of the file, in bytes."`
	Passages  int       `json:"passages"`
	Warning   string    `json:"warning,omitempty" doc:"What of the file could not be read."`
	UpdatedAt time.Time `json:"updatedAt"`
}

// FoundPassage is a passage as an agent would be given it.
type FoundPassage struct {
	Document string `json:"document"`
	Heading  string `json:"heading,omitempty"`
	Text     string `json:"text"`
}

type handlers struct {
	store Store
	// reading has a place for each file that may be read at once.
	reading chan struct{}
}

// Register adds the routes.
func Register(api rest.API, s Store) {
	h := handlers{s, make(chan struct{}, readsAtOnce)}
	const set, one = "/knowledge/{name}", "/knowledge/{name}/documents/{filename}"
	rest.Handle(api, rest.Route{ID: "listDocuments", Method: http.MethodGet, Path: set + "/documents", Summary: "List the documents of some Knowledge, by name"}, h.list)
	rest.Stream(api, rest.Route{ID: "putDocument", Method: http.MethodPut, Path: one, Summary: "Add or replace a document: a .txt, .md, .html or .pdf of up to 20 MiB, as the body"},
		rest.Bodies{TakesBytes: true, Answer: Document{}}, h.upload)
	rest.Do(api, rest.Route{ID: "deleteDocument", Method: http.MethodDelete, Path: one, Summary: "Delete an uploaded document"}, h.remove)
	rest.Handle(api, rest.Route{ID: "searchKnowledge", Method: http.MethodGet, Path: set + "/search", Summary: "Search as an agent does, the best passage first"}, h.search)
}

func (h handlers) checkExists(ctx context.Context, name string) error {
	_, err := h.store.Resource(ctx, resource.Ref{Kind: resource.KindKnowledge, Name: name})
	if errors.Is(err, store.ErrNotFound) {
		return huma.Error404NotFound("there is no Knowledge of this name: create the resource first")
	}
	return err
}

type listQuery struct {
	Name string `path:"name"`
	rest.Paging
}

func (h handlers) list(ctx context.Context, q *listQuery) (rest.Page[Document], error) {
	if err := h.checkExists(ctx, q.Name); err != nil {
		return rest.Page[Document]{}, err
	}
	return rest.List(q.Paging,
		func(after string, limit int) ([]store.KnowledgeDocument, error) {
			return h.store.Documents(ctx, q.Name, after, limit)
		},
		func(row store.KnowledgeDocument) (Document, string) { return present(row), row.Name })
}

func present(row store.KnowledgeDocument) Document {
	return Document{Name: row.Name, Inline: row.Inline, Size: row.Bytes, Passages: row.Passages, Warning: row.Warning, UpdatedAt: row.UpdatedAt.UTC()}
}

// DocumentPath names a document.
type DocumentPath struct {
	Name     string `path:"name"`
	Filename string `path:"filename"`
}

// Resolve reads the file's name anew: the router leaves it escaped or not, depending on the characters in it.
func (p *DocumentPath) Resolve(ctx huma.Context) []error {
	address := ctx.URL()
	p.Filename, _ = url.PathUnescape(path.Base(address.EscapedPath())) // net/url has checked the escapes
	return nil
}

func (h handlers) remove(ctx context.Context, p *DocumentPath) error {
	return explain(h.store.DeleteDocument(ctx, p.Name, p.Filename))
}

type searchQuery struct {
	Name  string `path:"name"`
	Text  string `query:"q" required:"true" maxLength:"1000"`
	Limit int    `query:"limit" default:"5" minimum:"1" maximum:"50"`
}

func (h handlers) search(ctx context.Context, q *searchQuery) (rest.Page[FoundPassage], error) {
	page := rest.Page[FoundPassage]{Items: []FoundPassage{}}
	if err := h.checkExists(ctx, q.Name); err != nil {
		return page, err
	}
	found, err := h.store.FindPassages(ctx, []string{q.Name}, q.Text, q.Limit)
	for _, f := range found {
		page.Items = append(page.Items, FoundPassage{Document: f.Document, Heading: f.Heading, Text: f.Text})
	}
	return page, err
}

func explain(err error) error {
	refusal, refused := errors.AsType[knowledge.Refusal](err)
	switch {
	case errors.Is(err, knowledge.ErrTooLarge):
		return rest.Refuse(http.StatusRequestEntityTooLarge, "too-large", err.Error())
	case refused:
		return rest.Refuse(http.StatusUnprocessableEntity, "unreadable-document", refusal.Error())
	case errors.Is(err, store.ErrInlineDocument):
		return rest.Refuse(http.StatusConflict, "inline-document", err.Error())
	case errors.Is(err, store.ErrNotFound):
		return huma.Error404NotFound("there is no such Knowledge, or no document of this name in it")
	}
	return err
}
