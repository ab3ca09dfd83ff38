package telemetry

import "sync"

// maxSeries bounds the values of a metric's labels. Names come from the
// configuration, but a process may outlive any number of them.
const maxSeries = 1000

// overflow stands for every name that came too late.
const overflow = "other"

// series finds the series for some labels without allocating, and makes them when first asked.
type series[Labels comparable, Series any] struct {
	create func(Labels) Series
	// fold gives the labels to use once there are maxSeries.
	fold func(Labels) Labels

	mu    sync.RWMutex
	known map[Labels]Series
}

func (s *series[Labels, Series]) of(labels Labels) Series {
	s.mu.RLock()
	found, known := s.known[labels]
	s.mu.RUnlock()
	if known {
		return found
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.known = map[Labels]Series{}
	} else if len(s.known) >= maxSeries {
		labels = s.fold(labels)
	}
	s.known[labels] = s.create(labels) // the same series again, if it exists
	return s.known[labels]
}

func foldName(string) string { return overflow }
