package instagram

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// commentersRoutes adds the commenters' side, with which to try rules under `flowai dev`.
func (s *Sandbox) commentersRoutes() {
	s.routes.Handle("POST /comments", forLocalCommenters(s.serveNewComment))
	s.routes.Handle("GET /comments", forLocalCommenters(s.serveThread))
}

// forLocalCommenters keeps web pages out, as these routes have no credentials.
func forLocalCommenters(next http.HandlerFunc) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if addr, _ := netip.ParseAddr(host); host != "localhost" && !addr.IsLoopback() {
			http.Error(w, "the sandbox answers only at localhost or a loopback address", http.StatusForbidden)
			return
		}
		next(w, r)
	}))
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
