package store

import "time"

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
	ChatID    string
	MimeType  string
	Filename  string
	Size      int64
	Status    string
	Error     string
	CreatedAt time.Time
}
