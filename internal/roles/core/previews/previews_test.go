package previews

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
)

func asking(send string) *request {
	var r request
	r.Body.Send = json.RawMessage(send)
	return &r
}

func TestEachChannelSplitsInItsOwnWay(t *testing.T) {
	got, err := preview(t.Context(), asking(`"`+strings.Repeat("word ", 900)+`"`))
	if err != nil {
		t.Fatal(err)
	}
	for channel, c := range map[string]struct {
		fitted           FittedMessage
		messages, limits int
	}{"whatsapp": {got.WhatsApp, 2, 1}, "instagram": {got.Instagram, 5, 1}, "webchat": {got.Webchat, 1, 0}} {
		if len(c.fitted.Messages) != c.messages || len(c.fitted.Limits) != c.limits {
			t.Errorf("%s has %d messages and the limits %q, want %d and %d", channel, len(c.fitted.Messages), c.fitted.Limits, c.messages, c.limits)
		}
	}
}

func TestWhatIsNoMessageIsRefusedWithItsCause(t *testing.T) {
	for send, cause := range map[string]string{
		`{"txet": "Hi"}`: `unknown field "txet"`,
		`{"buttons": [` + strings.Repeat(`"a",`, 200) + `"a"]}`: "more than 200 options",
	} {
		_, err := preview(t.Context(), asking(send))
		refusal, ok := errors.AsType[huma.StatusError](err)
		if !ok || refusal.GetStatus() != http.StatusUnprocessableEntity || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20s gave %v, want 422 for %s", send, err, cause)
		}
	}
}
