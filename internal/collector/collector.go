// Package collector keeps a process's memory in step with its load.
package collector

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A small heap may triple between collections, which buys a tenth more turns.
// A large one may grow by headroom, or by half if that is more.
const (
	smallHeapPercent = 200
	largeHeapPercent = 50
	headroom         = 44 << 20
)

// Pace sets the collector's target now, and again after each collection.
func Pace() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(percentFor(samples[0].Value.Uint64() + samples[1].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { Pace() }, struct{}{})
}

func percentFor(live uint64) int {
	return int(min(max(100*headroom/(live+1), largeHeapPercent), smallHeapPercent))
}
