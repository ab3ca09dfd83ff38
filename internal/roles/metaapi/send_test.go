package metaapi

import (
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
)

var noon = time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)

func TestRemedies(t *testing.T) {
	const s = time.Second
	refused := func(code int) *meta.Refusal { return &meta.Refusal{Code: code, HTTPStatus: 400} }
	for name, c := range map[string]struct {
		err         *meta.Refusal
		earlier     gateway.Tries
		retry, shut time.Duration
		alarm       bool
	}{
		"an outage is never given up":    {err: refused(131016), earlier: gateway.Tries{Refused: 5000}, retry: 30 * s, shut: s},
		"the number's rate":              {err: refused(130429), retry: s, shut: s},
		"the app's rate":                 {err: refused(4), retry: 10 * s, shut: 10 * s},
		"one customer's rate":            {err: refused(131056), earlier: gateway.Tries{Refused: 2}, retry: 16 * s},
		"a revoked token":                {err: refused(190), retry: 5 * s, shut: 5 * s, alarm: true},
		"a missing permission":           {err: refused(200), retry: 5 * s, shut: 5 * s, alarm: true},
		"a blocked number":               {err: refused(368), retry: 60 * s, shut: 60 * s, alarm: true},
		"an unexplained error":           {err: refused(131000), retry: s},
		"the same after a long outage":   {err: refused(131000), earlier: gateway.Tries{Refused: 99}, retry: 30 * s},
		"the same for the last time":     {err: refused(131000), earlier: gateway.Tries{Refused: 7, Unexplained: 7}},
		"a new code on a server's error": {err: &meta.Refusal{Code: 987654, HTTPStatus: 500}, retry: s},
		"a new code":                     {err: refused(987654)},
		"undeliverable":                  {err: refused(131026)},
		"the window":                     {err: refused(131047)},
	} {
		if got := new(Gateway).Remedy(c.err, &c.earlier); got.Retry != c.retry || got.Shut != c.shut || (got.Alarm != "") != c.alarm {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAMessageThatCannotGoAnyMoreIsStopped(t *testing.T) {
	g := &Gateway{Now: func() time.Time { return noon }}
	open, closed := noon.Add(-24*time.Hour+time.Second), noon.Add(-24*time.Hour)
	for name, c := range map[string]struct {
		d       gateway.Delivery
		stopped bool
	}{
		"within the window":        {gateway.Delivery{Event: event.Outgoing{LastInboundAt: open}}, false},
		"expired while it waited":  {gateway.Delivery{Event: event.Outgoing{LastInboundAt: closed}, Session: choreo.Session{LastInboundAt: closed}}, true},
		"the customer wrote again": {gateway.Delivery{Event: event.Outgoing{LastInboundAt: closed}, Session: choreo.Session{LastInboundAt: open}}, false},
		"a template at any time":   {gateway.Delivery{Event: event.Outgoing{Content: message.Content{Template: &message.Template{}}}}, false},
	} {
		if _, got := g.Prepare(t.Context(), &resource.Channel{}, c.d, &gateway.Tries{}); (got != nil) != c.stopped {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
