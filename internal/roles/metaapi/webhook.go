package metaapi

import (
	"context"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

const (
	// maxBody is above the 3 MB that Meta sends at most.
	maxBody = 4 << 20
	// A body must be read whole before its signature can be checked, so only a few large ones are in hand at a time.
	largeBody      = 64 << 10
	maxLargeBodies = 4

	acceptTimeout = 5 * time.Second
)

func (g *Gateway) handshake(c echo.Context) error {
	token := []byte(c.QueryParam("hub.verify_token"))
	for _, channel := range g.Channels.Channels() {
		matches := len(token) > 0 && subtle.ConstantTimeCompare(token, []byte(channel.VerifyToken.Reveal())) == 1
		if matches && channel.Type == topology.WhatsApp && c.QueryParam("hub.mode") == "subscribe" {
			c.Response().Header().Set(echo.HeaderXContentTypeOptions, "nosniff")
			return c.String(http.StatusOK, c.QueryParam("hub.challenge"))
		}
	}
	return echo.NewHTTPError(http.StatusForbidden, "hub.mode must be subscribe, and hub.verify_token the verifyToken of a WhatsApp channel")
}

// receive answers 200 only once every part of the body is in Redis. On anything else, Meta sends it again.
func (g *Gateway) receive(c echo.Context) error {
	request := c.Request()
	tooLarge := func() error { return echo.NewHTTPError(http.StatusRequestEntityTooLarge, "the body is over 4 MB") }
	if request.ContentLength > maxBody {
		return tooLarge()
	}
	ctx, cancel := context.WithTimeout(request.Context(), acceptTimeout)
	defer cancel()
	if request.ContentLength < 0 || request.ContentLength > largeBody {
		if err := g.largeBodies.Acquire(ctx, 1); err != nil {
			return echo.NewHTTPError(http.StatusServiceUnavailable, "too many large webhooks at once; send it again")
		}
		defer g.largeBodies.Release(1)
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, request.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge()
	} else if err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, "the body could not be read")
	}

	signer, signed := g.signer(body, request.Header.Get(meta.SignatureHeader))
	if !signed {
		return echo.NewHTTPError(http.StatusUnauthorized, meta.SignatureHeader+" matches the appSecret of no WhatsApp channel")
	}
	t := translation{channels: g.Channels, signer: signer, now: g.Now()}
	t.body(ctx, body)
	if err := g.Bus.Publish(choreo.WithTraceparent(ctx, request.Header.Get("Traceparent")), t.outputs...); err != nil {
		return echo.NewHTTPError(http.StatusServiceUnavailable, "the webhook could not be queued; send it again").SetInternal(err)
	}
	return c.NoContent(http.StatusOK)
}

// signer finds the app secret that signed a body.
func (g *Gateway) signer(body []byte, signature string) (resource.Secret, bool) {
	tried := map[string]bool{}
	for _, channel := range g.Channels.Channels() {
		secret := channel.AppSecret.Reveal()
		if channel.Type == topology.WhatsApp && !tried[secret] && meta.Signed(body, signature, secret) {
			return channel.AppSecret, true
		}
		tried[secret] = true
	}
	return resource.Secret{}, false
}
