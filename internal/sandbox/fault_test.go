package sandbox

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

func (f *fixture) failWith(fault Fault) { f.OnSend(func(Message) Fault { return fault }) }

func TestFailedCalls(t *testing.T) {
	tests := map[string]struct {
		fault        Fault
		status, code int
		received     string
	}{
		"rate limit":        {Fault{Code: 130429}, http.StatusBadRequest, 130429, "next"},
		"outage":            {Fault{Code: 131000}, http.StatusInternalServerError, 131000, "next"},
		"chosen status":     {Fault{Code: 10, HTTPStatus: http.StatusForbidden}, http.StatusForbidden, 10, "next"},
		"bare":              {Fault{HTTPStatus: http.StatusBadGateway}, http.StatusBadGateway, 0, "next"},
		"dropped":           {Fault{Drop: true}, 0, 0, "next"},
		"accepted, dropped": {Fault{Drop: true, AcceptAnyway: true}, 0, 0, "first next"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.failWith(test.fault)
			if got := f.sendText("first"); got.status != test.status || got.Error.Code != test.code {
				t.Errorf("got %+v", got)
			}
			f.OnSend(nil)
			f.sendText("next")
			if got := textsOf(f.ana.Received()); got != test.received {
				t.Errorf("received %q", got)
			}
			if test.fault.AcceptAnyway {
				f.awaitStatuses("first", "sent", "delivered", "read")
			}
		})
	}
}

func TestABlockedCallIsOvertaken(t *testing.T) {
	f := newFixture(t)
	release, done := make(chan struct{}), make(chan answer)
	f.OnSend(func(m Message) Fault { return map[string]Fault{"slow": {Block: release}}[m.Text] })
	go func() { done <- f.sendText("slow") }()
	testserver.Eventually(t, "the call", func() bool { return f.Calls() == 1 })
	f.sendText("quick")
	close(release)
	if got := <-done; got.status != http.StatusOK || textsOf(f.ana.Received()) != "quick slow" {
		t.Errorf("got %+v, received %q", got, textsOf(f.ana.Received()))
	}
}

func TestCloseEndsACallWhoseAnswerIsBlocked(t *testing.T) {
	f := newFixture(t)
	never, done := make(chan struct{}), make(chan answer)
	f.failWith(Fault{BlockAnswer: never, HoldStatuses: never})
	go func() { done <- f.sendText("stuck") }()
	testserver.Eventually(t, "the message", func() bool { return len(f.ana.Received()) == 1 })
	f.Close()
	if got := <-done; got.status != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestStatusesBeforeTheAnswerInAChosenOrder(t *testing.T) {
	f := newFixture(t)
	want := []string{"read", "sent", "sent"}
	f.failWith(Fault{Statuses: Statuses(want...), StatusesFirst: true})
	f.sendText("m1")
	if got := f.statuses("m1"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestStatusesHeldBackOrPostedByHand(t *testing.T) {
	f := newFixture(t)
	release := make(chan struct{})
	f.OnSend(func(m Message) Fault {
		return map[string]Fault{"held": {HoldStatuses: release}, "never": {NoStatuses: true}}[m.Text]
	})
	for _, text := range []string{"never", "held", "plain"} {
		f.sendText(text)
	}
	f.awaitStatuses("plain", "sent", "delivered", "read")
	if got := f.statuses("held"); got != nil {
		t.Errorf("before the release: %q", got)
	}
	close(release)
	f.awaitStatuses("held", "sent", "delivered", "read")

	if err := f.ana.PostStatus(t.Context(), f.ana.Received()[0], Failed(131026)); err != nil {
		t.Fatal(err)
	}
	f.awaitStatuses("never", "failed")
	if all := f.webhooks(); !strings.Contains(all[len(all)-1], `"errors":[{"code":131026,`) {
		t.Errorf("got %s", all[len(all)-1])
	}
}
