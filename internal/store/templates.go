package store

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// TemplateDeleted is the status of a row that is kept only so that a late webhook does not bring its template back.
const TemplateDeleted = "DELETED"

// Template is our copy of one language of a WhatsApp message template.
type Template struct {
	WabaID, Name, Language string
	// ID is Meta's.
	ID             string
	Status, Reason string
	// NextCategory is the one that Meta has warned that it will move the template to.
	Category, NextCategory string
	Quality                string
	// Components is Meta's JSON. It is empty while only a webhook has told of the template.
	Components string
	// These are the times, in seconds since 1970, of the latest webhook about each.
	StatusAt, CategoryAt, QualityAt int64
	// SeenAt is the latest second at which ID is known to have had this name and language.
	SeenAt    int64
	UpdatedAt time.Time
}

// TemplateKey names a template within its business account.
type TemplateKey struct{ Name, Language string }

// Key returns the template's.
func (t Template) Key() TemplateKey { return TemplateKey{t.Name, t.Language} }

// TemplateQuery selects among the templates of a business account. Empty fields select all.
type TemplateQuery struct {
	WabaID, Name, Language, Status string
	After                          TemplateKey
	Limit                          int
}

// Templates lists templates by name and language.
func (s *Store) Templates(ctx context.Context, q TemplateQuery) (templates []Template, err error) {
	db := s.reads.WithContext(ctx).Where("waba_id = ? AND status <> ?", q.WabaID, TemplateDeleted).
		Where(&Template{Name: message.Clean(q.Name), Language: message.Clean(q.Language), Status: message.Clean(q.Status)})
	if q.After != (TemplateKey{}) {
		db = db.Where("(name, language) > (?, ?)", message.Clean(q.After.Name), message.Clean(q.After.Language))
	}
	if q.Limit > 0 {
		db = db.Limit(q.Limit)
	}
	err = db.Order("name, language").Find(&templates).Error
	return templates, classify(err)
}

// ChangeTemplates lets change add, replace and delete an account's templates of
// one name, or all of them if name is empty. Changes to one account take turns.
func (s *Store) ChangeTemplates(ctx context.Context, wabaID, name string, change func(map[TemplateKey]Template)) error {
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		if err := s.takeTurn(tx, "templates/"+wabaID); err != nil {
			return err
		}
		var before []Template
		if err := tx.Where("waba_id = ?", wabaID).Where(&Template{Name: message.Clean(name)}).Find(&before).Error; err != nil {
			return err
		}
		after := make(map[TemplateKey]Template, len(before))
		for _, t := range before {
			after[t.Key()] = t
		}
		change(after)

		gone := newBatch("waba_id text", "name text", "language text")
		for _, t := range before {
			if now, kept := after[t.Key()]; !kept {
				gone.add(wabaID, t.Name, t.Language)
			} else if now == t {
				delete(after, t.Key())
			}
		}
		if err := gone.run(tx, nil, "DELETE FROM templates WHERE (waba_id, name, language) IN (SELECT * FROM batch)"); err != nil {
			return err
		}
		return s.saveTemplates(tx, wabaID, after)
	}))
}

func (s *Store) saveTemplates(tx *gorm.DB, wabaID string, templates map[TemplateKey]Template) error {
	rows := newBatch("waba_id text", "name text", "language text", "id text", "status text", "reason text", "category text", "next_category text",
		"quality text", "components text", "status_at bigint", "category_at bigint", "quality_at bigint", "seen_at bigint", "updated_at timestamptz")
	for key, t := range templates {
		rows.add(wabaID, key.Name, key.Language, t.ID, t.Status, t.Reason, t.Category, t.NextCategory,
			t.Quality, t.Components, t.StatusAt, t.CategoryAt, t.QualityAt, t.SeenAt, s.now())
	}
	var names, updates []string
	for _, column := range rows.columns {
		name, _, _ := strings.Cut(column, " ")
		names, updates = append(names, name), append(updates, name+" = excluded."+name)
	}
	return rows.run(tx, nil, "INSERT INTO templates ("+strings.Join(names, ", ")+") SELECT * FROM batch WHERE true "+
		"ON CONFLICT (waba_id, name, language) DO UPDATE SET "+strings.Join(updates, ", "))
}

// takeTurn waits for other transactions that named the same subject, whose rows
// may not exist yet. SQLite has only one writer anyway.
func (s *Store) takeTurn(tx *gorm.DB, subject string) error {
	if !s.postgres() {
		return nil
	}
	return tx.Exec("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", subject).Error
}
