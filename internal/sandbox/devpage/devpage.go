// Package devpage serves the page of `flowai dev`: the real widget beside a
// simulated phone, whose customers write through the sandboxes.
package devpage

import (
	"encoding/json"
	"io/fs"
	"net/http"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

// Path is where the page is. Its files and its API are below it.
const Path = "/dev"

// The page is as strict as a careful site, but shows a flow's media from anywhere.
const policy = "default-src 'self'; img-src * data:; media-src *; frame-ancestors 'none'"

// Channel is one that the page can talk to.
type Channel struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// Username is an Instagram account's.
	Username string `json:"username,omitempty"`
}

// Page is what the page is made of.
type Page struct {
	// Files has index.html at its root.
	Files     fs.FS
	Channels  func() []Channel
	WhatsApp  *sandbox.Sandbox
	Instagram *instagram.Sandbox
	// Stopping ends the requests that wait for a message, which would hold up a shutdown.
	Stopping <-chan struct{}
}

// Handler serves Path and all below it, to this machine only.
func (p Page) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+Path, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		http.ServeFileFS(w, r, p.Files, "index.html")
	})
	routes.Handle("GET "+Path+"/{$}", http.RedirectHandler(Path, http.StatusFound))
	routes.Handle("GET "+Path+"/", http.StripPrefix(Path, http.FileServerFS(p.Files)))
	routes.HandleFunc("GET "+Path+"/channels", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, map[string]any{"items": append([]Channel{}, p.Channels()...)})
	})
	routes.HandleFunc("POST "+Path+"/chats/{channel}/{customer}", p.withChat(say))
	routes.HandleFunc("GET "+Path+"/chats/{channel}/{customer}", p.withChat(p.listen))
	return sandbox.LocalOnly(routes)
}

func writeJSON(w http.ResponseWriter, body any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // fails only if the page has gone
}
