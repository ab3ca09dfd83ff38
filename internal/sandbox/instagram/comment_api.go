package instagram

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/sandbox/standin"
)

// commentersRoutes adds the commenters' side, with which to try rules under `flowai dev`.
func (s *Sandbox) commentersRoutes() {
	s.routes.Handle("POST /comments", standin.LocalOnly(s.serveNewComment))
	s.routes.Handle("GET /comments", standin.LocalOnly(s.serveThread))
}

func (s *Sandbox) serveNewComment(w http.ResponseWriter, r *http.Request) {
	var c Comment
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&c); err != nil {
		http.Error(w, "the body is not valid: "+err.Error(), http.StatusBadRequest)
		return
	}
	if strings.TrimSpace(c.Text) == "" || c.From.ID == "" {
		http.Error(w, "a comment needs text and from.id", http.StatusBadRequest)
		return
	}
	channel := r.URL.Query().Get("channel")
	id, body, err := s.Chat(channel, c.From).ComposeComment(c)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), webhookTimeout)
	defer cancel()
	if err := s.Deliver(ctx, channel, body); err != nil {
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
		return
	}
	writeJSON(w, http.StatusOK, object{"id": id})
}

func (s *Sandbox) serveThread(w http.ResponseWriter, r *http.Request) {
	comment, replies := s.Thread(r.URL.Query().Get("id"))
	if comment.ID == "" {
		http.Error(w, "no comment has this id", http.StatusNotFound)
		return
	}
	writeJSON(w, http.StatusOK, object{"comment": comment, "replies": append([]Comment{}, replies...)})
}
