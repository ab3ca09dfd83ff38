package webchat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

type queueingBus struct {
	recordingBus
	queued []choreo.Output
}

func (b *queueingBus) Publish(_ context.Context, outputs ...choreo.Output) error {
	b.queued = append(b.queued, outputs...)
	return nil
}

// FuzzMessage holds that what anybody posts is either refused as their fault, or queued once, as theirs, with its words.
func FuzzMessage(f *testing.F) {
	v, key := visitor{ID: "site/guest/a"}, []byte("key")
	fuzztest.AddEdits(f,
		`{"clientId":"abcdefgh","text":"Ol\u00e1 \ud83d\ude00"}`, `{"clientId":"abcdefgh","text":"Yes","choice":"y"}`,
		`{"clientId":"abcdefgh","location":{"latitude":-23.5,"longitude":-46.6,"name":"Sé","address":"a"}}`,
		`{"clientId":"abcdefgh","text":"See","fileId":"`+signer{key}.seal(map[string]string{"id": "f", "mime_type": "image/png"}, fileScope(v)...)+`"}`,
	)
	router, channel := echo.New(), &resource.Channel{Name: "site", Type: resource.ChannelWebchat}
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		body, bus := fuzztest.Edit(document, place, value), &queueingBus{}
		g := New(Options{Bus: bus, Files: linker{}, Key: key, Log: zap.NewNop(), Now: horizon})
		defer g.Close()
		var err error
		fuzztest.Bounded(t, 4, len(body), func() {
			err = g.receive(router.NewContext(httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body)), httptest.NewRecorder()), channel, v)
		})
		if refusal, refused := errors.AsType[*echo.HTTPError](err); refused && refusal.Code < 500 && len(bus.queued) == 0 {
			return
		} else if err != nil || len(bus.queued) != 1 {
			t.Fatalf("%s\ngave %v and %d events", body, err, len(bus.queued))
		}
		var posted draft
		_ = json.Unmarshal(body, &posted)
		m, err := message.ParseInbound(bus.queued[0].Event().(event.Incoming).Message)
		if err != nil || m.From.UserID != v.ID || m.ProviderID != v.providerID(posted.ClientID) || !m.WantsAnswer() ||
			m.Choice != message.Clean(posted.Choice) || posted.Location == nil && m.Text != message.Clean(posted.Text) {
			t.Fatalf("%s\narrives as %+v: %v", body, m, err)
		}
		fuzztest.Storable(t, m.Text, m.Choice)
	})
}

type linker struct{ Files }

func (linker) Link(id string, _ time.Duration) string { return "/media/" + id }
