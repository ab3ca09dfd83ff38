package sandbox

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// This is Meta's Resumable Upload API, for files that come in one piece. A session's id holds all that is known of it.

func (s *Sandbox) serveUploadSession(r *http.Request) (object, *refusal) {
	query := r.URL.Query()
	length, err := strconv.Atoi(query.Get("file_length"))
	if err != nil || length < 1 || query.Get("file_name") == "" ||
		!slices.Contains([]string{"application/pdf", "image/jpeg", "image/jpg", "image/png", "video/mp4"}, query.Get("file_type")) {
		return nil, refuse(codeInvalidParameter, "an upload needs file_name, file_length and the file_type of a PDF, JPEG, PNG or MP4")
	}
	return object{"id": fmt.Sprintf("upload:%d?sig=sandbox", length)}, nil
}

// serveUploadOrUnknown exists because a route cannot match the start of a segment.
func (s *Sandbox) serveUploadOrUnknown(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.PathValue("session"), "upload:") {
		s.forApp("OAuth", s.serveUploadContent)(w, r)
	} else {
		serveUnknown(w, r)
	}
}

func (s *Sandbox) serveUploadContent(r *http.Request) (object, *refusal) {
	declared := strings.TrimPrefix(r.PathValue("session"), "upload:")
	if r.URL.Query().Get("sig") != "sandbox" || r.Header.Get("file_offset") != "0" {
		return nil, refuse(codeInvalidParameter, "post to the whole id of an upload session, with the header file_offset: 0")
	}
	digest := sha256.New()
	if length, err := io.Copy(digest, io.LimitReader(r.Body, maxUploadBytes)); err != nil || strconv.FormatInt(length, 10) != declared {
		return nil, refuse(codeInvalidParameter, "the body is not of the session's file_length")
	}
	return object{"h": fmt.Sprintf("4::%x", digest.Sum(nil))}, nil
}

// forApp lets through a call that has any number's token, under an authorization scheme.
func (s *Sandbox) forApp(scheme string, serve func(*http.Request) (object, *refusal)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !slices.ContainsFunc(s.options.Numbers(), func(n Number) bool { return r.Header.Get("Authorization") == scheme+" "+n.AccessToken }) {
			refuse(codeBadToken, "this call needs Authorization: %s and a valid token", scheme).write(w)
		} else if answer, problem := serve(r); problem != nil {
			problem.write(w)
		} else {
			writeJSON(w, http.StatusOK, answer)
		}
	}
}
