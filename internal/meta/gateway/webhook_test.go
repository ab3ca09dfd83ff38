package gateway

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
)

func TestAWebhookSpeaksOnlyForChannelsOfItsType(t *testing.T) {
	secret := resource.NewSecret
	var signer resource.Secret
	var outage error
	e := echo.New()
	Webhook{
		ChannelType: resource.ChannelInstagram,
		Channels: func() []*resource.Channel {
			return []*resource.Channel{
				{Type: resource.ChannelWhatsApp, AppSecret: secret("foreign"), VerifyToken: secret("foreign")},
				{Type: resource.ChannelInstagram, AppSecret: secret("first"), SecondAppSecret: secret("second"), VerifyToken: secret("token")},
				{Type: resource.ChannelInstagram, AppSecret: secret("third")},
			}
		},
		Translate: func(_ context.Context, s resource.Secret, _ []byte) []choreo.Output { signer = s; return nil },
		Publish:   func(context.Context, ...choreo.Output) error { return outage },
	}.Mount(e, "/hook")
	serve := func(method, query, body, key string) int {
		request, recorder := httptest.NewRequest(method, "/hook"+query, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set(meta.SignatureHeader, sandbox.Sign(key, []byte(body)))
		e.ServeHTTP(recorder, request)
		return recorder.Code
	}

	for token, want := range map[string]int{"token": 200, "foreign": 403, "": 403} {
		if got := serve(http.MethodGet, "?hub.mode=subscribe&hub.verify_token="+token, "", ""); got != want {
			t.Errorf("a handshake with %q: got %d, want %d", token, got, want)
		}
	}
	// More than the large bodies that can be in hand, to show that each gives its place back.
	for key, want := range map[string]int{"first": 200, "second": 200, "third": 200, "foreign": 401, "": 401} {
		if got := serve(http.MethodPost, "", strings.Repeat(" ", 2*largeBody), key); got != want || got == 200 && signer != secret(key) {
			t.Errorf("a body signed with %q: got %d, want %d", key, got, want)
		}
	}
	if got := serve(http.MethodPost, "", strings.Repeat(" ", maxBody+1), "first"); got != 413 {
		t.Errorf("a body that is too large: got %d", got)
	}
	outage = errors.New("no Redis")
	if got := serve(http.MethodPost, "", "{}", "first"); got != 503 {
		t.Errorf("a body that cannot be queued: got %d", got)
	}
}
