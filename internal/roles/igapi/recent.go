package igapi

import "sync"

const generationSize = 10_000

// recent is a map that keeps at least its latest generationSize entries, and at
// most twice as many. The zero value is ready, and safe for concurrent use.
type recent[K comparable, V any] struct {
	mu         sync.Mutex
	young, old map[K]V
}

func (r *recent[K, V]) get(key K) (value V, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if value, found = r.young[key]; !found {
		value, found = r.old[key]
	}
	return value, found
}

func (r *recent[K, V]) put(key K, value V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.young == nil || len(r.young) >= generationSize {
		r.young, r.old = map[K]V{}, r.young
	}
	r.young[key] = value
}
