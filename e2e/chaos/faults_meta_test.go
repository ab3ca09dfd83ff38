//go:build unix

package chaos

import (
	"net/http"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/bench/load"
)

// mishapInterval spaces a channel's mishaps, many of which hold all of its sends for a second.
const mishapInterval = 2 * time.Second

// mishapsOf lists the ways in which a send to a channel goes wrong, bar the time-out.
func mishapsOf(channel string) []load.Mishap {
	both := []load.Mishap{
		{HTTPStatus: http.StatusServiceUnavailable},
		{HTTPStatus: http.StatusBadGateway},              // in doubt, and never delivered
		{HTTPStatus: http.StatusBadGateway, Taken: true}, // in doubt, until Meta's word
		{Drop: true, Taken: true},
		{Drop: true, Taken: true, WordAfter: 3 * resendAfter}, // goes twice
	}
	if channel == audit.Instagram {
		return append(both, load.Mishap{Code: 613}, load.Mishap{Code: 1}, load.Mishap{Code: 551, Final: true})
	}
	return append(both, load.Mishap{Code: 130429}, load.Mishap{Code: 131000}, load.Mishap{Code: 131026, Final: true},
		load.Mishap{Statuses: []string{"read", "delivered", "sent", "delivered"}})
}

// weather is Meta's mishaps, one after another, for as long as the other faults go on.
type weather struct {
	mu       sync.Mutex
	channels map[string]*forecast
}

type forecast struct {
	mishaps []load.Mishap
	struck  int
	next    time.Time
}

func (s *stage) startWeather(mishaps func(channel string) []load.Mishap) *weather {
	w := &weather{channels: map[string]*forecast{}}
	for _, channel := range []string{audit.WhatsApp, audit.Instagram} {
		list := mishaps(channel)
		s.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		w.channels[channel] = &forecast{mishaps: list}
	}
	s.Day.Meta.OnSend(func(channel string) load.Mishap {
		w.mu.Lock()
		defer w.mu.Unlock()
		f := w.channels[channel]
		if time.Now().Before(f.next) {
			return load.Mishap{}
		}
		f.struck, f.next = f.struck+1, time.Now().Add(mishapInterval)
		return f.mishaps[f.struck%len(f.mishaps)]
	})
	return w
}

// clear ends the weather, once every mishap has struck.
func (w *weather) clear(s *stage) {
	s.await("each of Meta's mishaps", func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		for _, f := range w.channels {
			if f.struck < len(f.mishaps) {
				return false
			}
		}
		return true
	})
	s.Day.Meta.OnSend(nil)
}

// timedOut is what flowai logs after 20 s of Meta's silence.
const timedOut = `a send is in doubt.*deadline exceeded`

// silenceMeta leaves two sends on each channel unanswered: one that was delivered, and one that was not.
func (s *stage) silenceMeta() (sends int) {
	var mu sync.Mutex
	calls := map[string]int{}
	s.Day.Meta.OnSend(func(channel string) load.Mishap {
		mu.Lock()
		defer mu.Unlock()
		if calls[channel]++; calls[channel] > 2 {
			return load.Mishap{}
		}
		return load.Mishap{Silence: s.ended, Drop: true, Taken: calls[channel] == 1}
	})
	return 4
}
