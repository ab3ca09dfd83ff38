package load

import (
	"math"
	"sync"
	"time"
)

const (
	// Each bucket is this much wider than the one before, which bounds a quantile's error.
	growth = 1.01
	// buckets reach from a microsecond to beyond an hour.
	buckets = 2300
)

// Histogram counts durations in fixed memory. It is safe for concurrent use.
type Histogram struct {
	mu      sync.Mutex
	counts  [buckets]int
	total   int
	longest time.Duration
}

func (h *Histogram) add(d time.Duration) {
	bucket := int(math.Ceil(math.Log(float64(max(d.Microseconds(), 1))) / math.Log(growth)))
	h.mu.Lock()
	defer h.mu.Unlock()
	h.counts[min(bucket, buckets-1)]++
	h.total, h.longest = h.total+1, max(h.longest, d)
}

// Count is how many durations there are.
func (h *Histogram) Count() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.total
}

// Quantile is the duration that a share q of all do not exceed, to within 1%.
func (h *Histogram) Quantile(q float64) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	left := int(math.Ceil(q * float64(h.total)))
	for bucket, count := range h.counts[:buckets-1] {
		if left -= count; left <= 0 {
			return min(time.Duration(math.Pow(growth, float64(bucket))*float64(time.Microsecond)), h.longest)
		}
	}
	return h.longest
}
