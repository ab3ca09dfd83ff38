package metaapi

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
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
		scope       gateway.Scope
	}{
		"an outage is never given up":    {err: refused(131016), earlier: gateway.Tries{Refused: 5000}, retry: 30 * s, shut: s},
		"the number's rate":              {err: refused(130429), retry: s, shut: s},
		"the app's rate":                 {err: refused(4), retry: 10 * s, shut: 10 * s, scope: gateway.ScopeApp},
		"the account's rate":             {err: refused(80007), retry: 10 * s, shut: 10 * s, scope: gateway.ScopeBusinessAccount},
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
		if got := new(Gateway).Remedy(c.err, &c.earlier); got.Retry != c.retry || got.Shut != c.shut || got.Scope != c.scope || (got.Alarm != "") != c.alarm {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAMessageThatCannotGoAnyMoreIsStopped(t *testing.T) {
	g := &Gateway{Store: optOuts{}, Now: func() time.Time { return noon }}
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

func TestEveryKnownErrorHasPlainWordsBeforeMetas(t *testing.T) {
	for _, code := range []int{
		0, 1, 2, 3, 4, 10, 100, 190, 200, 299, 368, 80007, 130429, 130472, 130497, 131000, 131005, 131008, 131009, 131016, 131026,
		131031, 131042, 131047, 131048, 131049, 131050, 131051, 131052, 131053, 131056, 131057, 131062, 131064,
		132000, 132001, 132005, 132007, 132012, 132015, 132016, 132018, 132068, 132069, 133004, 133010,
	} {
		refusal := &meta.Refusal{Code: code, Message: "jargon"}
		reason, cure := failureOf(refusal).Reason, remedy(refusal, &gateway.Tries{Unexplained: 99})
		if !strings.HasSuffix(reason, " (Meta: jargon)") || cure.Retry == 0 && cure.Reason != reason {
			t.Errorf("%d: got %q and %+v", code, reason, cure)
		}
	}
}

// optOuts knows that phone 7 has stopped marketing, and that the template "offer" is marketing.
type optOuts struct {
	Store
	outage error
}

func (o optOuts) MarketingStopped(_ context.Context, who store.Sender) (bool, error) {
	return who.Address.Phone == "7", nil
}

func (o optOuts) IsMarketingTemplate(_ context.Context, _, name, _ string) (bool, error) {
	return name == "offer", o.outage
}

func TestOnlyMarketingToSomebodyWhoStoppedItIsHeldBack(t *testing.T) {
	for _, c := range []struct {
		phone, template string
		outage          error
		stopped         bool
	}{{"7", "offer", nil, true}, {"7", "receipt", nil, false}, {"8", "offer", nil, false}, {"7", "offer", errors.New("no database"), false}} {
		g := &Gateway{Store: optOuts{outage: c.outage}, Log: zap.NewNop(), Now: time.Now}
		out := event.Outgoing{To: message.Address{Phone: c.phone}, Content: message.Content{Template: &message.Template{Name: c.template}}}
		_, err := g.Prepare(t.Context(), &resource.Channel{}, gateway.Delivery{Event: out}, &gateway.Tries{})
		_, waits := errors.AsType[*gateway.Later](err)
		if failed, stopped := errors.AsType[*gateway.Failed](err); waits != (c.outage != nil) || stopped != c.stopped || stopped && failed.Code != 131050 {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestALateRefusalCountsOnceAndOnlyWhileItIsFresh(t *testing.T) {
	var late lateRefusals
	late.note("fresh", &meta.Refusal{Code: 131042}, noon.Add(-time.Second))
	late.note("stale", &meta.Refusal{Code: 131042}, noon.Add(-time.Hour))
	if late.take("other", noon) != nil || late.take("stale", noon) != nil || late.take("fresh", noon) == nil || late.take("fresh", noon) != nil {
		t.Error("a refusal was missed, repeated, or given to the wrong channel")
	}
}
