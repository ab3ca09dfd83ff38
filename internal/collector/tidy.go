package collector

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	tidyInterval = 5 * time.Second
	// A process that allocates less than this between two looks has processor time to spare.
	quietBytes = 4 << 20
)

// Tidy gives back what starting took and then, until ctx ends, what a quiet process does not need.
// Left alone, the runtime keeps all the room that Pace allows, in case of a rush.
func Tidy(ctx context.Context) {
	debug.FreeOSMemory()
	unmapProgram()
	ticker := time.NewTicker(tidyInterval)
	defer ticker.Stop()
	for before := readHeap(); ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		now := readHeap()
		if now.worthTidying(before) {
			debug.FreeOSMemory()
		}
		before = now
	}
}

type heap struct {
	// allocated counts from the start. spare is garbage, and free memory that the system has not had back.
	allocated, live, spare uint64
}

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	live, held := samples[1].Value.Uint64(), samples[2].Value.Uint64()+samples[3].Value.Uint64()
	return heap{allocated: samples[0].Value.Uint64(), live: live, spare: held - min(live, held)}
}

// worthTidying weighs the gain against a collection, whose cost grows with what is live.
func (h heap) worthTidying(before heap) bool {
	return h.allocated-before.allocated < quietBytes && h.spare > h.live/4
}
