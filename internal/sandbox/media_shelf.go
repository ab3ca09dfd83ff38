package sandbox

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// maxShelfBytes bounds the files remembered. The oldest go first.
	maxShelfBytes = 256 << 20
	// entryBytes is about what a file costs beside its content.
	entryBytes = 1 << 10

	inboundLifetime = 7 * 24 * time.Hour
	uploadLifetime  = 30 * 24 * time.Hour
)

// Attachment is a file that a customer sends or a business uploads.
type Attachment struct {
	// Kind is image, video, audio, document or sticker.
	Kind, MimeType, Filename, Caption string
	Content                           []byte
}

type shelved struct {
	Attachment
	phoneNumberID string
	sha256        [32]byte
	expires       time.Time
}

// fileShelf holds the files that Meta would. The zero value is empty.
type fileShelf struct {
	mu     sync.Mutex
	byID   map[string]*shelved
	order  []string
	weight int
	hook   func(MediaCall) MediaFault
}

func (f *fileShelf) add(file *shelved) (id string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byID == nil {
		f.byID = map[string]*shelved{}
	}
	id = fmt.Sprint(int64(1e15) + rand.Int64N(9e15))
	f.byID[id], f.order, f.weight = file, append(f.order, id), f.weight+len(file.Content)+entryBytes
	for f.weight > maxShelfBytes && len(f.order) > 1 {
		f.weight -= len(f.byID[f.order[0]].Content) + entryBytes
		delete(f.byID, f.order[0])
		f.order = f.order[1:]
	}
	return id
}

// find returns nil for an id that is unknown or has expired.
func (f *fileShelf) find(id string, now time.Time) *shelved {
	f.mu.Lock()
	defer f.mu.Unlock()
	if file := f.byID[id]; file != nil && now.Before(file.expires) {
		return file
	}
	return nil
}

// usable returns a file that the number may send by its id.
func (f *fileShelf) usable(number Number, id string, now time.Time) (Attachment, bool) {
	if file := f.find(id, now); file != nil && file.phoneNumberID == number.PhoneNumberID {
		return file.Attachment, true
	}
	return Attachment{}, false
}

// Attachment returns the file with a media id. The caller must not change its content.
func (s *Sandbox) Attachment(id string) (Attachment, bool) {
	if file := s.files.find(id, s.options.Now()); file != nil {
		return file.Attachment, true
	}
	return Attachment{}, false
}
