package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// The statuses of a file.
const (
	// FilePending is still to be downloaded.
	FilePending = "pending"
	FileStored  = "stored"
	// FileLost could not be had from the provider.
	FileLost = "lost"
	// FileErasing is served no more, and its bytes are about to be deleted.
	FileErasing = "erasing"
	FileErased  = "erased"
)

// File is the record of a piece of media. Its bytes are in the blob store, under its ID.
type File struct {
	ID string
	// ChatID is empty for an upload that has not been sent to anybody.
	ChatID   string
	MimeType string
	Filename string
	Size     int64
	Status   string
	Error    string
	// Transcript is what a voice note says, if an agent has had it written down.
	Transcript string
	// UploaderID is the user or key that sent it through the API, if one did.
	UploaderID string
	CreatedAt  time.Time
}

// BeginFile records an upload before its bytes are stored, so that none are ever
// without a row. It has no chat yet: if it is abandoned, it expires as unused.
func (s *Store) BeginFile(ctx context.Context, mimeType, filename string) (File, error) {
	file := File{ID: ids.New(s.now()), MimeType: message.Clean(mimeType), Filename: message.Clean(filename), Status: FilePending, CreatedAt: s.now()}
	return file, classify(s.writes.WithContext(ctx).Exec("INSERT INTO files (id, mime_type, filename, status, created_at) VALUES (?, ?, ?, ?, ?)",
		file.ID, file.MimeType, file.Filename, file.Status, file.CreatedAt).Error)
}

// File returns a file's record.
func (s *Store) File(ctx context.Context, id string) (file File, err error) {
	err = s.reads.WithContext(ctx).Take(&file, "id = ?", message.Clean(id)).Error
	return file, classify(err)
}

// MarkFileStored records a file's Size, MimeType, ChatID and UploaderID. It is false, and
// changes nothing, if the file has been erased in the meantime.
func (s *Store) MarkFileStored(ctx context.Context, file File) (wanted bool, err error) {
	result := s.writes.WithContext(ctx).Exec(`
		UPDATE files SET status = 'stored', size = ?, mime_type = ?, error = NULL, chat_id = COALESCE(chat_id, ?), uploader_id = ?
		WHERE id = ? AND status NOT IN ('erasing', 'erased')`, file.Size, message.Clean(file.MimeType), orNull(file.ChatID), orNull(file.UploaderID), file.ID)
	return result.RowsAffected > 0, classify(result.Error)
}

// MarkFileLost gives up on a file that is still pending.
func (s *Store) MarkFileLost(ctx context.Context, id, reason string) error {
	return classify(s.writes.WithContext(ctx).Exec("UPDATE files SET status = 'lost', error = ? WHERE id = ? AND status = 'pending'", message.Clean(reason), id).Error)
}

// FilesToErase lists, in order, the ids after afterID of the files whose bytes must be deleted.
func (s *Store) FilesToErase(ctx context.Context, afterID string, limit int) (found []string, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT id FROM files WHERE status = 'erasing' AND id > ? ORDER BY id LIMIT ?", afterID, limit).Scan(&found).Error
	return found, classify(err)
}

// MarkFileErased follows the deletion of the bytes. The name goes too, since it can say as much as they did.
func (s *Store) MarkFileErased(ctx context.Context, id string) error {
	return classify(s.writes.WithContext(ctx).Exec("UPDATE files SET status = 'erased', filename = '', size = 0 WHERE id = ? AND status = 'erasing'", id).Error)
}

// ExpireUploads has the uploads from before a time erased, unless a message uses them. One that a flow
// names, in its draft or in any version, becomes the business's, and so is not looked for again.
func (s *Store) ExpireUploads(ctx context.Context, before time.Time, reason string) error {
	const unused = "chat_id IS NULL AND status IN ('pending', 'stored') AND created_at < ?"
	db := s.writes.WithContext(ctx)
	if err := db.Exec(`UPDATE files SET chat_id = 'business' WHERE `+unused+` AND (
		EXISTS (SELECT 1 FROM flow_drafts WHERE spec LIKE '%' || files.id || '%')
		OR EXISTS (SELECT 1 FROM flow_versions WHERE spec LIKE '%' || files.id || '%'))`, before.UTC()).Error; err != nil {
		return classify(err)
	}
	return classify(db.Exec("UPDATE files SET status = 'erasing', error = ? WHERE "+unused, reason, before.UTC()).Error)
}

// ForgetUploads deletes the records of the expired uploads from before a time.
func (s *Store) ForgetUploads(ctx context.Context, before time.Time) error {
	return classify(s.writes.WithContext(ctx).Exec("DELETE FROM files WHERE chat_id IS NULL AND status = 'erased' AND created_at < ?", before.UTC()).Error)
}
