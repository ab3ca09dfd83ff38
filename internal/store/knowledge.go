package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// ErrInlineDocument refuses to change a document other than through its resource, which would then be untrue.
var ErrInlineDocument = errors.New("that document is written in the resource, and is changed there")

// KnowledgeDocument describes a document. The file itself is not kept.
type KnowledgeDocument struct {
	Knowledge, Name string
	// Inline is set if it is written in the resource.
	Inline          bool
	Bytes, Passages int
	Warning         string
	UpdatedAt       time.Time
}

// Documents lists the documents of some Knowledge by name, after the given one. A negative limit is none.
func (s *Store) Documents(ctx context.Context, of, afterName string, limit int) (all []KnowledgeDocument, err error) {
	err = s.reads.WithContext(ctx).Where("knowledge = ? AND name > ?", message.Clean(of), message.Clean(afterName)).Order("name").Limit(limit).Find(&all).Error
	return all, classify(err)
}

// PutDocument adds an upload, or replaces the one of that name: a search finds all of the old or all of the new.
func (s *Store) PutDocument(ctx context.Context, of string, d knowledge.Document) (row KnowledgeDocument, err error) {
	passages := passageBatch(of, d) // before the transaction, which may not idle
	row = s.describeDocument(of, d, false)
	err = s.transaction(ctx, func(tx *gorm.DB) error {
		if err := s.checkUpload(tx, of, d.Name); err != nil {
			return err
		}
		return putDocument(tx, row, passages)
	})
	return row, classifyUpload(err)
}

// DeleteDocument deletes an upload.
func (s *Store) DeleteDocument(ctx context.Context, of, name string) error {
	name = message.Clean(knowledge.NormalName(name))
	return classifyUpload(s.transaction(ctx, func(tx *gorm.DB) error {
		if err := s.checkUpload(tx, of, name); err != nil {
			return err
		}
		deleted := tx.Exec("DELETE FROM knowledge_documents WHERE knowledge = ? AND name = ?", of, name)
		if deleted.Error == nil && deleted.RowsAffected == 0 {
			return gorm.ErrRecordNotFound
		}
		return deleted.Error
	}))
}

func classifyUpload(err error) error {
	if errors.Is(err, ErrInlineDocument) {
		return err
	}
	return classify(err)
}

// checkUpload also locks the resource, so that changes to it and to its documents take turns.
func (s *Store) checkUpload(tx *gorm.DB, of, name string) error {
	query := "SELECT 1 FROM resources WHERE kind = ? AND name = ?"
	if s.postgres() {
		query += " FOR NO KEY UPDATE"
	}
	var found, inline []int
	if err := tx.Raw(query, resource.KindKnowledge, message.Clean(of)).Scan(&found).Error; err != nil {
		return err
	} else if len(found) == 0 {
		return gorm.ErrRecordNotFound
	}
	err := tx.Raw("SELECT 1 FROM knowledge_documents WHERE knowledge = ? AND name = ? AND inline", of, name).Scan(&inline).Error
	if len(inline) > 0 {
		return ErrInlineDocument
	}
	return err
}

// putInlineDocuments makes the inline documents those of the resource. One replaces an upload of its name.
func (s *Store) putInlineDocuments(tx *gorm.DB, k *resource.Knowledge) error {
	if err := tx.Exec("DELETE FROM knowledge_documents WHERE knowledge = ? AND inline", k.Name).Error; err != nil {
		return err
	}
	for _, name := range sortedKeys(k.Documents) {
		d, err := knowledge.FromMarkdown(name, k.Documents[name])
		if err != nil {
			return err
		}
		if err := putDocument(tx, s.describeDocument(k.Name, d, true), passageBatch(k.Name, d)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) describeDocument(of string, d knowledge.Document, inline bool) KnowledgeDocument {
	return KnowledgeDocument{Knowledge: of, Name: d.Name, Inline: inline, Bytes: d.Bytes, Passages: len(d.Passages), Warning: d.Warning, UpdatedAt: s.now()}
}

func putDocument(tx *gorm.DB, row KnowledgeDocument, passages *batch) error {
	if err := tx.Exec("DELETE FROM knowledge_documents WHERE knowledge = ? AND name = ?", row.Knowledge, row.Name).Error; err != nil {
		return err
	}
	if err := tx.Create(&row).Error; err != nil {
		return err
	}
	return passages.insert(tx, "knowledge_passages")
}
