// Package livemap shows the choreography at work, to the console and to `flowai streams`.
package livemap

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// maxAlerts bounds the open alerts among which paused channels are sought.
const maxAlerts = 1000

// Bus measures the streams.
type Bus interface {
	Stats(ctx context.Context) (choreo.Stats, error)
	Processes(ctx context.Context) ([]choreo.Process, error)
}

// Store has what SQL adds to the map.
type Store interface {
	Alerts(ctx context.Context, q store.AlertQuery) ([]store.Alert, error)
	TallyDeadLetters(ctx context.Context, f store.DeadLetterFilter) ([]store.DeadLetterTally, error)
}

// Surveyor makes maps. It keeps nothing between two, so it costs nothing while nobody looks.
type Surveyor struct {
	Store Store
	Bus   Bus
}

type query struct {
	Seconds int `query:"seconds" default:"1" minimum:"0" maximum:"10" doc:"How long to watch, for the rates. With 0 the answer comes at once, without them."`
}

// Register adds the route.
func (s Surveyor) Register(api rest.API) {
	route := rest.Route{ID: "getStreams", Method: http.MethodGet, Path: "/streams", Summary: "Show the processes, and every consumer group's rate, lag and pending entries"}
	rest.Handle(api, route, func(ctx context.Context, q *query) (StreamMap, error) {
		return s.Survey(ctx, time.Duration(q.Seconds)*time.Second)
	})
}

// Survey watches for a period, and gives the map at its end. With no period, it has no rates.
func (s Surveyor) Survey(ctx context.Context, period time.Duration) (StreamMap, error) {
	first, err := s.Bus.Stats(ctx)
	last := first
	if err == nil && period > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(period):
		}
		last, err = s.Bus.Stats(ctx)
	}
	if err != nil {
		return StreamMap{}, err
	}
	m := StreamMap{At: last.At, Timers: last.Timers, Memory: last.Memory, MaxMemory: last.MaxMemory}
	for _, g := range last.Groups {
		group := present(g)
		if period > 0 {
			group.Rate = new(last.Rate(g, first))
		}
		m.Groups = append(m.Groups, group)
	}
	for _, add := range []func(context.Context, *StreamMap) error{s.addProcesses, s.addPaused, s.addDeadLetters} {
		if err := add(ctx, &m); err != nil {
			return StreamMap{}, err
		}
	}
	return m, nil
}

func (s Surveyor) addProcesses(ctx context.Context, m *StreamMap) error {
	processes, err := s.Bus.Processes(ctx)
	m.Processes = make([]LiveProcess, len(processes))
	for i, p := range processes {
		m.Processes[i] = LiveProcess(p)
	}
	return err
}

func (s Surveyor) addPaused(ctx context.Context, m *StreamMap) error {
	alerts, err := s.Store.Alerts(ctx, store.AlertQuery{Resolved: new(false), Limit: maxAlerts})
	m.Paused = []PausedChannel{}
	for _, alert := range alerts {
		if strings.HasPrefix(alert.Key, "paused/") {
			m.Paused = append(m.Paused, PausedChannel{Channel: alert.Channel, Cause: alert.Message, Since: alert.RaisedAt.UTC()})
		}
	}
	return err
}

func (s Surveyor) addDeadLetters(ctx context.Context, m *StreamMap) error {
	tallies, err := s.Store.TallyDeadLetters(ctx, store.DeadLetterFilter{Replayed: new(false)})
	for _, tally := range tallies {
		m.DeadLetters += tally.Letters
		for i, g := range m.Groups {
			if g.Stream == tally.Stream && g.Group == tally.ConsumerGroup {
				m.Groups[i].DeadCount = tally.Letters
			}
		}
	}
	return err
}
