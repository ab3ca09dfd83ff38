package why

import (
	"testing"
	"time"

	"github.com/flowai/flowai/internal/store"
)

func TestRepliesFallOnTheirOwnSideOfACall(t *testing.T) {
	for name, c := range map[string]struct {
		replies   []int64 // when each was made; the call began at 10
		took      int64
		wantFirst int
	}{
		"before and after":              {[]int64{9, 9, 15}, 4, 2},
		"before, in the same instant":   {[]int64{10, 15}, 4, 1},
		"around a call of no time":      {[]int64{9, 10}, 0, 1},
		"only after a call of no time":  {[]int64{10}, 0, 0},
		"only after a call that waited": {[]int64{15}, 4, 0},
	} {
		replies := make([]store.MessageView, len(c.replies))
		for i, at := range c.replies {
			replies[i].CreatedAt = time.UnixMilli(at)
		}
		if got := len(saidBefore(store.ToolRun{CreatedAt: time.UnixMilli(10), DurationMS: c.took}, replies)); got != c.wantFirst {
			t.Errorf("%s: %d replies come first, want %d", name, got, c.wantFirst)
		}
	}
}
