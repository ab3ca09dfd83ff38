package instagram

import (
	"crypto/rand"
	"net/http"
	"slices"
	"sync"
)

const (
	// filesPath stands for Instagram's CDN, which asks for no token.
	filesPath = "/cdn/files/of/customers/"
	keepFiles = 100
)

type fileShelf struct {
	mu    sync.Mutex
	files []file // oldest first
}

type file struct {
	id, mimeType string
	content      []byte
}

// Host keeps a customer's file for a while, and returns its URL, for Attachments.
func (s *Sandbox) Host(mimeType string, content []byte) (url string) {
	s.files.mu.Lock()
	defer s.files.mu.Unlock()
	id := rand.Text()
	if s.files.files = append(s.files.files, file{id, mimeType, content}); len(s.files.files) > keepFiles {
		s.files.files = slices.Delete(s.files.files, 0, 1)
	}
	return s.fileURL(id)
}

func (s *Sandbox) fileURL(id string) string { return s.options.URL + Prefix + filesPath + id }

func (s *Sandbox) serveFile(w http.ResponseWriter, r *http.Request) {
	s.files.mu.Lock()
	files := slices.Clone(s.files.files)
	s.files.mu.Unlock()
	i := slices.IndexFunc(files, func(f file) bool { return f.id == r.PathValue("id") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", files[i].mimeType)
	w.Header().Set("Content-Security-Policy", "sandbox")
	_, _ = w.Write(files[i].content) // fails only if the caller has left
}
