package metaapi

import (
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
)

var noon = time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)

func TestRemedies(t *testing.T) {
	const s = time.Second
	refused := func(code int) error { return &meta.Refusal{Code: code, HTTPStatus: 400} }
	for name, c := range map[string]struct {
		err         error
		earlier     tries
		retry, shut time.Duration
		alarm       bool
	}{
		"no connection":                  {err: meta.ErrUnreachable, retry: s, shut: s},
		"an outage is never given up":    {err: refused(131016), earlier: tries{Refused: 5000}, retry: 30 * s, shut: s},
		"the number's rate":              {err: refused(130429), retry: s, shut: s},
		"the app's rate":                 {err: refused(4), retry: 10 * s, shut: 10 * s},
		"one customer's rate":            {err: refused(131056), earlier: tries{Refused: 2}, retry: 16 * s},
		"a revoked token":                {err: refused(190), retry: 5 * s, shut: 5 * s, alarm: true},
		"a missing permission":           {err: refused(200), retry: 5 * s, shut: 5 * s, alarm: true},
		"a blocked number":               {err: refused(368), retry: 60 * s, shut: 60 * s, alarm: true},
		"an unexplained error":           {err: refused(131000), retry: s},
		"the same after a long outage":   {err: refused(131000), earlier: tries{Refused: 99}, retry: 30 * s},
		"the same for the last time":     {err: refused(131000), earlier: tries{Refused: 7, Unexplained: 7}},
		"a new code on a server's error": {err: &meta.Refusal{Code: 987654, HTTPStatus: 500}, retry: s},
		"a new code":                     {err: refused(987654)},
		"undeliverable":                  {err: refused(131026)},
		"the window":                     {err: refused(131047)},
	} {
		if got := remedyFor(c.err, &c.earlier); got.retry != c.retry || got.shut != c.shut || (got.alarm != "") != c.alarm {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

type healthySince struct {
	Bus
	at time.Time
}

func (h healthySince) HealthySince() time.Time { return h.at }

func TestDoubtCountsOnlyTimeWithTheWebhookUp(t *testing.T) {
	const s, long = time.Second, time.Hour
	for name, c := range map[string]struct {
		made                      int
		doubted, started, healthy time.Duration // ago
		want                      time.Duration
	}{
		"just now":               {1, 0, long, long, 10 * s},
		"halfway":                {1, 4 * s, long, long, 6 * s},
		"long enough":            {1, 10 * s, long, long, 0},
		"but only just started":  {1, long, 3 * s, long, 7 * s},
		"but Redis was away":     {1, long, long, 1 * s, 9 * s},
		"after repeated doubts":  {3, 0, long, long, 20 * s},
		"after very many doubts": {50, 0, long, long, 60 * s},
	} {
		g := &Gateway{started: noon.Add(-c.started), Options: Options{
			ResendAfter: 10 * s, Bus: healthySince{at: noon.Add(-c.healthy)}, Now: func() time.Time { return noon },
		}}
		outcome, waiting := g.awaitWord(tries{Made: c.made, InDoubt: true, DoubtSince: noon.Add(-c.doubted)})
		if outcome.Wait != c.want || waiting != (c.want > 0) {
			t.Errorf("%s: got %v, %v", name, outcome.Wait, waiting)
		}
	}
}

func TestAMessageThatCannotGoAnyMoreIsStopped(t *testing.T) {
	g := &Gateway{Options: Options{Now: func() time.Time { return noon }}}
	open, closed := noon.Add(-24*time.Hour+time.Second), noon.Add(-24*time.Hour)
	for name, c := range map[string]struct {
		d       delivery
		stopped bool
	}{
		"within the window":        {delivery{Event: event.Outgoing{LastInboundAt: open}}, false},
		"expired while it waited":  {delivery{Event: event.Outgoing{LastInboundAt: closed}, Session: choreo.Session{LastInboundAt: closed}}, true},
		"the customer wrote again": {delivery{Event: event.Outgoing{LastInboundAt: closed}, Session: choreo.Session{LastInboundAt: open}}, false},
		"a template at any time":   {delivery{Event: event.Outgoing{Content: message.Content{Template: &message.Template{}}}}, false},
		"a person took over":       {delivery{Event: event.Outgoing{LastInboundAt: open}, Overruled: true}, true},
	} {
		if got := g.obstacle(c.d); (got != nil) != c.stopped {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
