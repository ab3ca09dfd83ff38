package templates

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/watemplate"
)

const (
	maxExampleBytes = 16 << 20
	maxImageBytes   = 5 << 20
	exampleTimeout  = 2 * time.Minute
)

// TemplateCheck is what Meta would refuse a draft for.
type TemplateCheck struct {
	Faults []TemplateFault `json:"faults"`
}

// TemplateFault is a rule that a draft breaks.
type TemplateFault struct {
	Field   string `json:"field" doc:"Such as components[1].text."`
	Rule    string `json:"rule" doc:"A name for programs, such as edge-variable."`
	Message string `json:"message"`
}

func (t Templates) check(ctx context.Context, r *createTemplateRequest) (TemplateCheck, error) {
	channel, err := r.Find(ctx, t.Channels)
	if err != nil {
		return TemplateCheck{}, err
	}
	draft, faults := r.Body.Check()
	result := TemplateCheck{Faults: []TemplateFault{}}
	for _, fault := range faults {
		result.Faults = append(result.Faults, TemplateFault(fault))
	}
	if draft.Name == "" || draft.Language == "" {
		return result, nil
	}
	same, err := t.Store.Templates(ctx, store.TemplateQuery{WabaID: channel.WabaID, Name: draft.Name, Language: watemplate.Language(draft.Language)})
	if len(same) > 0 {
		result.Faults = append(result.Faults, TemplateFault{"name", "taken", "a template has this name and language already"})
	}
	return result, err
}

// TemplateExample is a file that Meta has taken as the example of a header.
type TemplateExample struct {
	Handle string `json:"handle" doc:"For example.header_handle."`
	Format string `json:"format" enum:"IMAGE,VIDEO,DOCUMENT"`
}

// uploadExample uses Meta's Resumable Upload API, in one piece. "app" stands for the token's own.
func (t Templates) uploadExample(w http.ResponseWriter, r *http.Request, path *rest.WhatsAppPath) error {
	content, err := io.ReadAll(io.LimitReader(media.RequestBody(w, r), maxExampleBytes+1))
	if err != nil {
		return huma.Error400BadRequest("the file did not arrive whole; send it again")
	}
	ctx, cancel := context.WithTimeout(r.Context(), exampleTimeout)
	defer cancel()
	channel, err := path.Find(ctx, t.Channels)
	if err != nil {
		return err
	}
	mimeType := http.DetectContentType(content)
	format := map[string]string{"image/jpeg": "IMAGE", "image/png": "IMAGE", "video/mp4": "VIDEO", "application/pdf": "DOCUMENT"}[mimeType]
	switch {
	case format == "":
		return rest.Refuse(http.StatusUnsupportedMediaType, "example-type", "a header's example is a JPEG, PNG, MP4 or PDF file, sent as the body")
	case len(content) > maxExampleBytes || format == "IMAGE" && len(content) > maxImageBytes:
		return rest.Refuse(http.StatusRequestEntityTooLarge, "example-size", fmt.Sprintf("an image may have %d MB, and a video or PDF %d", maxImageBytes>>20, maxExampleBytes>>20))
	}
	_, extension, _ := strings.Cut(mimeType, "/")
	query := url.Values{"file_name": {"example." + extension}, "file_length": {strconv.Itoa(len(content))}, "file_type": {mimeType}}
	token := channel.AccessToken.Reveal()
	var session struct{ ID string }
	if err := t.Graph.Do(ctx, meta.Request{Method: http.MethodPost, Path: "app/uploads?" + query.Encode(), Token: token}, &session); err != nil {
		return rest.FromMeta(err)
	}
	if !strings.HasPrefix(session.ID, "upload:") {
		return huma.Error502BadGateway("Meta opened no upload session")
	}
	var uploaded struct{ H string }
	// The id ends in a query with its signature, so it is not escaped.
	if err := t.Graph.Do(ctx, meta.Request{
		Method: http.MethodPost, Path: session.ID, Token: token, ContentType: mimeType, Body: bytes.NewReader(content), Timeout: exampleTimeout,
		Header: map[string]string{"Authorization": "OAuth " + token, "file_offset": "0"},
	}, &uploaded); err != nil {
		return rest.FromMeta(err)
	}
	if uploaded.H == "" {
		return huma.Error502BadGateway("Meta gave no handle for the file")
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(TemplateExample{Handle: uploaded.H, Format: format}) // fails only if the caller has left
	return nil
}
