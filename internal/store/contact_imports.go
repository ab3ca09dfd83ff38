package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// An import is being read until all its people are stored. Then it is added, or else it is dropped.
const (
	importReading = "reading"
	ImportAdding  = "adding"
	ImportDone    = "done"
	importDropped = "dropped"
)

const (
	// stagingSilence is how long an import may go without a part before its reader is taken for dead.
	stagingSilence = 5 * time.Minute
	importMemory   = 7 * 24 * time.Hour
)

// ContactImport is a list on its way into the contacts.
type ContactImport struct {
	ID, Status              string
	Total, Created, Updated int
	TouchedAt               time.Time
}

// ImportedContact is one person of a list.
type ImportedContact struct {
	ContactUpsert
	OptedOut bool `json:",omitempty"`
}

// BeginContactImport makes an import with nobody in it.
func (s *Store) BeginContactImport(ctx context.Context) (id string, err error) {
	row := ContactImport{ID: ids.New(s.now()), Status: importReading, TouchedAt: s.now()}
	return row.ID, classify(s.writes.WithContext(ctx).Create(&row).Error)
}

// StageContacts stores one part of an import, which will be added in one transaction.
func (s *Store) StageContacts(ctx context.Context, id string, place int, people []ImportedContact) error {
	encoded, err := json.Marshal(people)
	if err != nil {
		return err
	}
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		if err := s.changeReading(tx, id, "total = total + ?", len(people)); err != nil {
			return err
		}
		return tx.Exec("INSERT INTO contact_import_parts (import_id, place, people) VALUES (?, ?, ?)", id, place, string(encoded)).Error
	}))
}

// AcceptContactImport is the one write that decides an import: from then on, all of it will be added.
func (s *Store) AcceptContactImport(ctx context.Context, id string) error {
	return classify(s.changeReading(s.writes.WithContext(ctx), id, "status = ?", ImportAdding))
}

// DropContactImport gives up one that has not been accepted.
func (s *Store) DropContactImport(ctx context.Context, id string) error {
	return classify(s.changeReading(s.writes.WithContext(ctx), id, "status = ?", importDropped))
}

func (s *Store) changeReading(db *gorm.DB, id, assignment string, value any) error {
	result := db.Exec("UPDATE contact_imports SET "+assignment+", touched_at = ? WHERE id = ? AND status = ?", value, s.now(), id, importReading)
	if result.Error == nil && result.RowsAffected == 0 {
		return errImportDropped
	}
	return result.Error
}

var errImportDropped = errors.New("the import was given up after a long silence")

// ContactImport finds one that has been accepted.
func (s *Store) ContactImport(ctx context.Context, id string) (row ContactImport, err error) {
	err = s.reads.WithContext(ctx).Take(&row, "id = ? AND status IN ?", message.Clean(id), []string{ImportAdding, ImportDone}).Error
	return row, classify(err)
}

// DueContactImports lists the imports that [Store.AdvanceContactImport] has work for.
func (s *Store) DueContactImports(ctx context.Context) (due []string, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT id FROM contact_imports WHERE status IN ? OR status = ? AND touched_at < ? OR touched_at < ? ORDER BY id",
		[]string{ImportAdding, importDropped}, importReading, s.now().Add(-stagingSilence), s.now().Add(-importMemory)).Scan(&due).Error
	return due, classify(err)
}

// AdvanceContactImport adds one part of a due import or, if that was never accepted, throws one away. Any number of processes may call it.
func (s *Store) AdvanceContactImport(ctx context.Context, id string) (err error) {
	for range identifyRounds {
		if err = s.transaction(ctx, func(tx *gorm.DB) error { return s.advanceImport(tx, id) }); !lostRace(err) {
			break
		}
	}
	return classify(err)
}

func (s *Store) advanceImport(tx *gorm.DB, id string) error {
	// This also locks the row, so that processes take turns.
	var row ContactImport
	if err := tx.Raw("UPDATE contact_imports SET status = CASE WHEN status = ? AND touched_at < ? THEN ? ELSE status END WHERE id = ? RETURNING status, touched_at",
		importReading, s.now().Add(-stagingSilence), importDropped, id).Scan(&row).Error; err != nil || row.Status == "" || row.Status == importReading {
		return err
	}
	var parts []string
	if err := tx.Raw(`DELETE FROM contact_import_parts WHERE import_id = @id
		AND place = (SELECT min(place) FROM contact_import_parts WHERE import_id = @id) RETURNING people`, map[string]any{"id": id}).Scan(&parts).Error; err != nil {
		return err
	}
	switch {
	case len(parts) > 0 && row.Status == ImportAdding:
		return s.addImported(tx, id, parts[0])
	case len(parts) == 0 && (row.Status == importDropped || row.Status == ImportDone && s.now().Sub(row.TouchedAt) > importMemory):
		return tx.Exec("DELETE FROM contact_imports WHERE id = ?", id).Error
	}
	return nil
}

func (s *Store) addImported(tx *gorm.DB, id, part string) error {
	var people []ImportedContact
	if err := json.Unmarshal([]byte(part), &people); err != nil {
		return err
	}
	upserts := make([]ContactUpsert, len(people))
	var stopped []string
	for i, person := range people {
		if upserts[i] = person.ContactUpsert; person.OptedOut {
			stopped = append(stopped, phoneAlias(person.Phone))
		}
	}
	created, err := upsertContacts(tx, upserts, s.now())
	if err != nil {
		return err
	}
	if err := chooseFor(tx, stopped, true, "import", s.now()); err != nil {
		return err
	}
	return tx.Exec(`UPDATE contact_imports SET created = created + ?, updated = updated + ?, touched_at = ?,
		status = CASE WHEN created + updated + ? = total THEN ? ELSE status END WHERE id = ?`,
		created, len(people)-created, s.now(), len(people), ImportDone, id).Error
}
