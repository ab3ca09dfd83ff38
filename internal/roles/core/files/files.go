// Package files takes and serves media through the API.
package files

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	linkLifetime = time.Hour
	// lookUpTimeout is for the database, since a transfer as a whole has no deadline.
	lookUpTimeout = 15 * time.Second
)

// Store knows who may read a file.
type Store interface {
	VisibleFile(ctx context.Context, v store.Sight, id string) (store.File, error)
}

// Media holds the files.
type Media interface {
	Save(ctx context.Context, file store.File, content io.Reader, limit int64) (store.File, error)
	Serve(w http.ResponseWriter, r *http.Request, id string) error
	Link(id string, lifetime time.Duration) string
}

// File is a piece of media.
type File struct {
	ID        string    `json:"id"`
	ChatID    string    `json:"chatId,omitempty" doc:"Absent until a message uses the file. An upload that none uses, and that no flow names, is erased after a day."`
	MimeType  string    `json:"mimeType"`
	Filename  string    `json:"filename,omitempty"`
	Size      int64     `json:"size" doc:"In bytes; 0 unless the file is stored."`
	Status    string    `json:"status" enum:"pending,stored,lost,erasing,erased"`
	Error     string    `json:"error,omitempty" doc:"Why the file is lost, or has expired."`
	URL       string    `json:"url,omitempty" doc:"A path that serves a stored file for an hour, with no credentials. Only a key is given one."`
	CreatedAt time.Time `json:"createdAt"`
}

type handlers struct {
	media Media
	store Store
	log   *zap.Logger
}

// Register adds the routes.
func Register(api rest.API, m Media, s Store, log *zap.Logger) {
	h := handlers{m, s, log}
	rest.Stream(api, rest.Route{
		ID: "upload-file", Method: http.MethodPost, Path: "/files", Summary: "Upload a file of up to 100 MB, as the body",
		Role: store.RoleAttendant, Unaudited: true, Status: http.StatusCreated,
	}, rest.Bodies{TakesBytes: true, Answer: File{}}, h.upload)
	rest.Handle(api, rest.Route{ID: "get-file", Method: http.MethodGet, Path: "/files/{id}", Summary: "Describe a file", Role: store.RoleAttendant}, h.describe)
	rest.Stream(api, rest.Route{ID: "get-file-content", Method: http.MethodGet, Path: "/files/{id}/content", Summary: "Download a file, or a Range of it", Role: store.RoleAttendant},
		rest.Bodies{}, h.content)
}

type uploadQuery struct {
	Name string `query:"name" doc:"The file's name, which a customer sees on a document."`
}

func (h handlers) upload(w http.ResponseWriter, r *http.Request, q *uploadQuery) error {
	if r.ContentLength > media.MaxBytes {
		return h.explain(r.Context(), media.TooLarge(media.MaxBytes))
	}
	// A form would be stored with its wrapping, and curl names the second when it is told no type.
	mimeType := r.Header.Get("Content-Type")
	if kind := strings.ToLower(mimeType); kind == "" || strings.HasPrefix(kind, "multipart/") || strings.HasPrefix(kind, "application/x-www-form-urlencoded") {
		return huma.Error415UnsupportedMediaType("send the file itself as the body, with its own Content-Type, such as image/jpeg")
	}
	body := bufio.NewReader(media.RequestBody(w, r))
	if _, err := body.Peek(1); err != nil {
		return huma.Error400BadRequest("the body is empty; send the file's bytes")
	}
	caller := rest.CallerOf(r.Context())
	file, err := h.media.Save(r.Context(), store.File{MimeType: mimeType, Filename: q.Name, UploaderID: caller.ID()}, body, media.MaxBytes)
	if err != nil {
		return h.explain(r.Context(), err)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Location", "/api/v1/files/"+file.ID)
	w.WriteHeader(http.StatusCreated)
	_ = json.NewEncoder(w).Encode(h.present(file, caller)) // fails only if the caller has left
	return nil
}

type fileQuery struct {
	ID string `path:"id"`
}

func (h handlers) describe(ctx context.Context, q *fileQuery) (File, error) {
	caller := rest.CallerOf(ctx)
	file, err := h.store.VisibleFile(ctx, caller.Sight, q.ID)
	return h.present(file, caller), err
}

func (h handlers) content(w http.ResponseWriter, r *http.Request, q *fileQuery) error {
	ctx, cancel := context.WithTimeout(r.Context(), lookUpTimeout)
	defer cancel()
	if _, err := h.store.VisibleFile(ctx, rest.CallerOf(ctx).Sight, q.ID); err != nil {
		return err
	}
	return h.explain(r.Context(), h.media.Serve(w, r, q.ID))
}

func (h handlers) present(row store.File, caller rest.Caller) File {
	file := File{
		ID: row.ID, ChatID: row.ChatID, MimeType: row.MimeType, Filename: row.Filename,
		Size: row.Size, Status: row.Status, Error: row.Error, CreatedAt: row.CreatedAt.UTC(),
	}
	// A link would outlast a user's log-out, and their cookie serves as well.
	if row.Status == store.FileStored && caller.UserID == "" {
		file.URL = h.media.Link(row.ID, linkLifetime)
	}
	return file
}

func (h handlers) explain(ctx context.Context, err error) error {
	if err == nil || errors.Is(err, store.ErrNotFound) {
		return err
	}
	if status := media.HTTPStatus(err); status != 0 {
		return huma.NewError(status, err.Error())
	}
	h.log.Error("a file could not be stored or read", telemetry.IDs(ctx), zap.Error(err))
	return huma.Error503ServiceUnavailable("the database or the media store did not answer as it should; try again")
}
