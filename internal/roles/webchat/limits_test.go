package webchat

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
)

func TestLimitsHoldEachVisitorAndEachAddress(t *testing.T) {
	now := horizon()
	g := &Gateway{Options: Options{Now: func() time.Time { return now }}}
	messages := limit{what: "messages", perVisitor: newBuckets(2, 10*time.Second), perAddress: newBuckets(3, time.Second)}
	for i, step := range []struct {
		after                  time.Duration
		who, address, wantWait string
	}{
		{0, "ana", "[2001:db8::1]", ""},
		{0, "ana", "[2001:db8::1]", ""},
		{0, "ana", "[2001:db8::1]", "10"},
		{0, "ana", "192.0.2.1", "10"},
		{0, "bia", "[2001:db8::2]", ""},
		{0, "bia", "[2001:db8::3]", "1"},
		{0, "bia", "[2001:db8:1::3]", ""},
		{10 * time.Second, "ana", "[2001:db8::1]", ""},
	} {
		now = now.Add(step.after)
		request, response := httptest.NewRequest(http.MethodPost, "/", nil), httptest.NewRecorder()
		request.RemoteAddr = step.address + ":1234"
		err := g.spend(echo.New().NewContext(request, response), messages, visitor{ID: step.who}, 1)
		if wait := response.Header().Get("Retry-After"); wait != step.wantWait || (err == nil) != (wait == "") {
			t.Errorf("step %d: got %v and Retry-After %q, want %q", i, err, wait, step.wantWait)
		}
	}
}

func TestACrowdNeitherGrowsALimitNorFreesAKeyInUse(t *testing.T) {
	b, now := newBuckets(1, time.Hour), horizon()
	b.reserve("greedy", 1, now)
	for i := range 5 * generationSize {
		if b.reserve(fmt.Sprint(i), 1, now); i%1000 == 0 && b.reserve("greedy", 1, now).DelayFrom(now) == 0 {
			t.Fatalf("the key was forgotten after %d others", i)
		}
	}
	if kept := len(b.recent) + len(b.older); kept > 2*generationSize {
		t.Errorf("%d keys are kept", kept)
	}
}
