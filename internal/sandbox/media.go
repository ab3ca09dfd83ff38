package sandbox

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	downloadPath     = "/whatsapp_business/attachments"
	downloadLifetime = 5 * time.Minute
)

func (s *Sandbox) mediaRoutes() {
	s.routes.HandleFunc("GET /{version}/{mediaID}", s.serveMediaLookUp)
	s.routes.HandleFunc("GET "+downloadPath, s.serveDownload)
	s.routes.HandleFunc("POST /{version}/{phoneNumberID}/media", s.serveUpload)
}

// Attach hands a file to Meta, and returns the message that would announce it.
func (c *Chat) Attach(file Attachment) (Inbound, error) {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return Inbound{}, err
	}
	sum := sha256.Sum256(file.Content)
	id := c.sandbox.files.add(&shelved{file, number.PhoneNumberID, sum, c.sandbox.options.Now().Add(inboundLifetime)})
	content := object{"id": id, "mime_type": file.MimeType, "sha256": base64.StdEncoding.EncodeToString(sum[:]), "caption": file.Caption}
	if file.Kind == "document" {
		content["filename"] = file.Filename
	}
	return Inbound{Object: object{"type": file.Kind, file.Kind: withoutEmpty(content)}}, nil
}

// SendFile sends a file, as Send does.
func (c *Chat) SendFile(ctx context.Context, file Attachment) (id string, err error) {
	message, err := c.Attach(file)
	if err != nil {
		return "", err
	}
	return c.Send(ctx, message)
}

// fileFor returns a file only to the token of its number.
func (s *Sandbox) fileFor(r *http.Request, id string) (*shelved, *refusal) {
	file, known := s.files.find(id, s.options.Now()), false
	for _, number := range s.options.Numbers() {
		if r.Header.Get("Authorization") == "Bearer "+number.AccessToken {
			if known = true; file != nil && file.phoneNumberID == number.PhoneNumberID {
				return file, nil
			}
		}
	}
	if !known {
		return nil, refuse(codeBadToken, "the access token is not valid")
	}
	return nil, refuse(codeInvalidParameter, "Unsupported get request. Object with ID '%s' does not exist", id)
}

func (s *Sandbox) serveMediaLookUp(w http.ResponseWriter, r *http.Request) {
	if !versionPattern.MatchString(r.PathValue("version")) {
		refuse(codeInvalidParameter, "the sandbox does not simulate %s %s", r.Method, r.URL.Path).write(w)
		return
	}
	id := r.PathValue("mediaID")
	if s.serveNumber(w, r, id) {
		return
	}
	file, problem := s.fileFor(r, id)
	if problem != nil {
		problem.write(w)
		return
	}
	if s.spoils(w, s.mediaFault(MediaLookUp, file.Attachment)) {
		return
	}
	writeJSON(w, http.StatusOK, object{
		"messaging_product": "whatsapp", "id": id, "mime_type": file.MimeType, "sha256": hex.EncodeToString(file.sha256[:]), "file_size": len(file.Content),
		"url": fmt.Sprintf("http://%s%s?mid=%s&ext=%d", r.Host, downloadPath, id, s.options.Now().Add(downloadLifetime).Unix()),
	})
}

func (s *Sandbox) serveDownload(w http.ResponseWriter, r *http.Request) {
	file, problem := s.fileFor(r, r.FormValue("mid"))
	if problem != nil && problem.code == codeBadToken {
		problem.write(w)
		return
	}
	if expires, _ := strconv.ParseInt(r.FormValue("ext"), 10, 64); problem != nil || s.options.Now().Unix() >= expires {
		http.NotFound(w, r)
		return
	}
	fault := s.mediaFault(MediaDownload, file.Attachment)
	if s.spoils(w, MediaFault{Code: fault.Code, HTTPStatus: fault.HTTPStatus}) {
		return
	}
	content := file.Content
	if fault.Corrupt && len(content) > 0 {
		content = slices.Clone(content)
		content[0]++
	}
	w.Header().Set("Content-Type", file.MimeType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = w.Write(content[:len(content)/2]) // fails only if the caller has left
	_ = http.NewResponseController(w).Flush()
	s.spoils(w, MediaFault{Block: fault.Block, Drop: fault.Drop})
	_, _ = w.Write(content[len(content)/2:])
}
