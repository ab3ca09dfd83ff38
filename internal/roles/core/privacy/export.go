package privacy

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"path"
	"regexp"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/store"
)

const exportTimeout = 10 * time.Minute

// export makes the whole archive before it sends any, so that a failure is an error and never a file that lacks something.
func (p Privacy) export(w http.ResponseWriter, r *http.Request, in *contactPath) error {
	ctx, cancel := context.WithTimeout(r.Context(), exportTimeout)
	defer cancel()
	contact, _, err := p.Store.VisibleContact(ctx, store.Sight{}, in.ID)
	if err != nil {
		return err
	}
	person, err := p.Store.Person(ctx, contact.ID)
	if err != nil {
		return err
	}
	spool, err := os.CreateTemp("", "flowai-person-*")
	if err != nil {
		return err
	}
	// Removed while open, so that a crash leaves no copy. Windows allows it only after.
	_ = os.Remove(spool.Name())
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()

	a := &archive{Writer: zip.NewWriter(spool), now: p.Now()}
	if err := errors.Join(p.fill(ctx, a, person), a.Close()); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/zip")
	w.Header().Set("Content-Disposition", `attachment; filename="contact-`+contact.ID+`.zip"`)
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exportTimeout)) // the server's own limit then stands
	http.ServeContent(w, r, "", time.Time{}, spool)
	return nil
}

func (p Privacy) fill(ctx context.Context, a *archive, person store.Person) error {
	var fileIDs []string
	err := p.Store.ExportPerson(ctx, person, func(table string, row map[string]any) error {
		if id, ok := row["id"].(string); ok && table == "files" {
			fileIDs = append(fileIDs, id)
		}
		return a.add(table, row)
	})
	for _, id := range person.SessionIDs {
		err = errors.Join(err, p.addSession(ctx, a, id))
	}
	err = errors.Join(err, a.endList())
	for _, id := range fileIDs {
		err = errors.Join(err, p.addFile(ctx, a, id))
	}
	return err
}

// addSession masks sensitive variables as the API does: they can be the business's own tokens.
func (p Privacy) addSession(ctx context.Context, a *archive, id string) error {
	mode, stored, err := p.Bus.Peek(ctx, id)
	if err != nil || len(stored) == 0 {
		return err
	}
	var state flow.State
	if err := json.Unmarshal(stored, &state); err != nil {
		return err
	}
	d, err := state.Describe(p.Catalog.Library(ctx, func() (flow.Profile, error) { return flow.Profile{}, nil }))
	if err != nil {
		return err
	}
	return a.add("sessions", map[string]any{"id": id, "mode": mode, "flow": d.Flow, "block": d.Block, "variables": d.Variables})
}

var plainExtension = regexp.MustCompile(`^\.[A-Za-z0-9]{1,8}$`)

func (p Privacy) addFile(ctx context.Context, a *archive, id string) error {
	file, content, err := p.Files.Open(ctx, id)
	if errors.Is(err, media.ErrGone) || errors.Is(err, media.ErrNotYet) {
		return nil // its row says so
	} else if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	// Its own name is the sender's to choose, and stays in files.json.
	entry, err := a.CreateHeader(&zip.FileHeader{Name: "files/" + id + plainExtension.FindString(path.Ext(file.Filename)), Modified: a.now})
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return err
}

// An archive has a JSON list for each name that rows are added under.
type archive struct {
	*zip.Writer
	now  time.Time
	name string
	list io.Writer
}

func (a *archive) add(name string, row map[string]any) error {
	encoded, err := json.MarshalIndent(row, "", "  ")
	before := ",\n"
	if err == nil && name != a.name {
		if err = a.endList(); err == nil {
			a.name, before = name, "[\n"
			a.list, err = a.CreateHeader(&zip.FileHeader{Name: name + ".json", Method: zip.Deflate, Modified: a.now})
		}
	}
	if err == nil {
		_, err = a.list.Write(append([]byte(before), encoded...))
	}
	return err
}

func (a *archive) endList() (err error) {
	if a.list != nil {
		_, err = io.WriteString(a.list, "\n]\n")
	}
	a.name, a.list = "", nil
	return err
}
