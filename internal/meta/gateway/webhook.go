// Package gateway is what the WhatsApp and Instagram gateways have in common:
// a webhook that loses nothing, and a sender that resends nothing blindly.
package gateway

import (
	"context"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// maxBody is above the 3 MB that Meta sends at most.
	maxBody = 4 << 20
	// A body must be read whole before its signature can be checked, so only a few large ones are in hand at a time.
	largeBody      = 64 << 10
	maxLargeBodies = 4

	acceptTimeout = 5 * time.Second
)

// Webhook takes Meta's deliveries for the channels of one type.
type Webhook struct {
	ChannelType string
	Channels    func() []*resource.Channel
	// Translate turns a body, signed with signer, into events. It drops nothing.
	Translate func(ctx context.Context, signer resource.Secret, body []byte) []choreo.Output
	Publish   func(ctx context.Context, outputs ...choreo.Output) error

	largeBodies *semaphore.Weighted
}

// Mount adds the routes.
func (w Webhook) Mount(e *echo.Echo, path string) {
	w.largeBodies = semaphore.NewWeighted(maxLargeBodies)
	e.GET(path, w.handshake)
	e.POST(path, w.receive)
}

func (w *Webhook) handshake(c echo.Context) error {
	token := []byte(c.QueryParam("hub.verify_token"))
	for _, channel := range w.Channels() {
		matches := len(token) > 0 && subtle.ConstantTimeCompare(token, []byte(channel.VerifyToken.Reveal())) == 1
		if matches && channel.Type == w.ChannelType && c.QueryParam("hub.mode") == "subscribe" {
			c.Response().Header().Set(echo.HeaderXContentTypeOptions, "nosniff")
			return c.String(http.StatusOK, c.QueryParam("hub.challenge"))
		}
	}
	return echo.NewHTTPError(http.StatusForbidden, "hub.mode must be subscribe, and hub.verify_token the verifyToken of a channel of type "+w.ChannelType)
}

// receive answers 200 only once every part of the body is in Redis. On anything else, Meta sends it again.
func (w *Webhook) receive(c echo.Context) error {
	request := c.Request()
	tooLarge := func() error { return echo.NewHTTPError(http.StatusRequestEntityTooLarge, "the body is over 4 MB") }
	if request.ContentLength > maxBody {
		return tooLarge()
	}
	ctx, cancel := context.WithTimeout(request.Context(), acceptTimeout)
	defer cancel()
	if request.ContentLength < 0 || request.ContentLength > largeBody {
		if err := w.largeBodies.Acquire(ctx, 1); err != nil {
			return echo.NewHTTPError(http.StatusServiceUnavailable, "too many large webhooks at once; send it again")
		}
		defer w.largeBodies.Release(1)
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, request.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge()
	} else if err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, "the body could not be read")
	}

	signer, signed := w.signer(body, request.Header.Get(meta.SignatureHeader))
	if !signed {
		return echo.NewHTTPError(http.StatusUnauthorized, meta.SignatureHeader+" matches the appSecret of no channel of type "+w.ChannelType)
	}
	telemetry.TrustCaller(ctx)
	outputs := w.Translate(ctx, signer, body)
	if err := w.Publish(ctx, outputs...); err != nil {
		return echo.NewHTTPError(http.StatusServiceUnavailable, "the webhook could not be queued; send it again").SetInternal(err)
	}
	return c.NoContent(http.StatusOK)
}

// signer finds the app secret that signed a body.
func (w *Webhook) signer(body []byte, signature string) (resource.Secret, bool) {
	tried := map[resource.Secret]bool{}
	for _, channel := range w.Channels() {
		for _, secret := range []resource.Secret{channel.AppSecret, channel.SecondAppSecret} {
			if channel.Type != w.ChannelType || tried[secret] {
				continue
			}
			if tried[secret] = true; meta.Signed(body, signature, secret.Reveal()) {
				return secret, true
			}
		}
	}
	return resource.Secret{}, false
}
