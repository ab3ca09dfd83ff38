package load

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/bench/audit"
)

// journalBuffer is how much of a log stays in memory.
const journalBuffer = 4 << 10

// A journal is a customer's log, as lines of JSON. It is on disk, so that a long run takes no more memory than a short one.
type journal struct {
	path string

	mu        sync.Mutex
	unwritten []byte
	err       error
}

func (j *journal) note(e audit.Event) {
	j.mu.Lock()
	defer j.mu.Unlock()
	e.At = time.Now()
	line, _ := json.Marshal(e) // only text, numbers and a time of today
	if j.unwritten = append(append(j.unwritten, line...), '\n'); len(j.unwritten) >= journalBuffer {
		j.flush()
	}
}

// flush opens the file each time: there may be more customers than a process can have files open.
func (j *journal) flush() {
	if j.err == nil && len(j.unwritten) > 0 {
		var file *os.File
		if file, j.err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); j.err == nil {
			_, err := file.Write(j.unwritten)
			j.err = errors.Join(err, file.Close())
		}
	}
	j.unwritten = j.unwritten[:0]
}

func (j *journal) read() (events []audit.Event, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.flush(); j.err != nil {
		return nil, j.err
	}
	written, err := os.ReadFile(j.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(written) {
		var e audit.Event
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	return events, nil
}
