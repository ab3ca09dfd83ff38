package load

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
)

func TestQuantilesAreRightToOnePercent(t *testing.T) {
	var h Histogram
	for ms := range 1000 {
		h.add(time.Duration(ms+1) * time.Millisecond)
	}
	for q, want := range map[float64]time.Duration{0.001: time.Millisecond, 0.5: 500 * time.Millisecond, 0.99: 990 * time.Millisecond, 1: time.Second} {
		if got := h.Quantile(q); got < want || got > want+want/100 {
			t.Errorf("the quantile %v is %v, want %v", q, got, want)
		}
	}
	if h.add(100 * time.Hour); h.Quantile(1) != 100*time.Hour {
		t.Errorf("the longest is %v", h.Quantile(1))
	}
}

func TestAJournalKeepsEverythingAndLittleInMemory(t *testing.T) {
	j := journal{path: filepath.Join(t.TempDir(), "log")}
	const notes = 5000
	for n := range notes {
		j.note(audit.Event{Kind: audit.Said, Text: strconv.Itoa(n)})
	}
	if held := cap(j.unwritten); held > 2*journalBuffer {
		t.Errorf("%d bytes are in memory", held)
	}
	events, err := j.read()
	if err != nil || len(events) != notes || events[notes-1].Text != strconv.Itoa(notes-1) {
		t.Errorf("read %d events: %v", len(events), err)
	}
}

func TestAJournalThatCannotBeWrittenIsNoEvidence(t *testing.T) {
	j := journal{path: filepath.Join(t.TempDir(), "missing", "log")}
	j.note(audit.Event{Kind: audit.Said})
	if _, err := j.read(); err == nil {
		t.Error("it was read as if nothing had happened")
	}
}
