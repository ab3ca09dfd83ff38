// Package forms serves the encrypted data endpoints of WhatsApp Flows.
package forms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/form"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

// Path is followed by the name of a FormEndpoint.
const Path = "/webhooks/whatsapp/forms/"

// The statuses that Meta prescribes. Neither has a body.
const (
	statusUndecryptable = 421
	statusBadSignature  = 432
)

const (
	maxBody = 256 << 10
	// Meta waits 10 s. The steps have most of that, and Redis some of the rest.
	defaultStepsTime = 8 * time.Second
	publishTime      = 1500 * time.Millisecond
	// logTime is for a record that the answer has not waited for.
	logTime = 5 * time.Second
)

// Catalog finds resources.
type Catalog interface {
	FormEndpoint(ctx context.Context, name string) (*resource.FormEndpoint, error)
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	Library(ctx context.Context, profile func() (flow.Profile, error)) flow.Library
}

// Endpoints serves every FormEndpoint.
type Endpoints struct {
	Catalog Catalog
	Keys    Keys
	// Seal encrypts deferred actions for core.
	Seal    func(owner string, text []byte) []byte
	Caller  form.Caller
	Publish func(ctx context.Context, outputs ...choreo.Output) error
	// StepsTime is how long the steps of one request, with their calls, may take. Default 8 s.
	StepsTime time.Duration
	Log       *zap.Logger
	Now       func() time.Time

	keyring  keyring
	compiled sync.Map // from name to compilation
}

type compilation struct {
	source   *resource.FormEndpoint
	endpoint *form.Endpoint
}

// Routes adds the route.
func (e *Endpoints) Routes(server *echo.Echo) { server.POST(Path+":endpoint", e.serve) }

func (e *Endpoints) serve(c echo.Context) error {
	request := c.Request()
	ctx := request.Context()
	x := &exchange{Endpoints: e, name: c.Param("endpoint"), began: e.Now()}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, request.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return echo.NewHTTPError(http.StatusRequestEntityTooLarge, "the body is over 256 KB")
	} else if err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, "the body could not be read")
	}
	if x.endpoint, x.channel, err = e.find(ctx, x.name); err != nil {
		return err
	}
	if !meta.Signed(body, request.Header.Get(meta.SignatureHeader), x.channel.AppSecret.Reveal()) {
		return c.NoContent(statusBadSignature)
	}

	telemetry.TrustCaller(ctx)
	x.id = ids.Derive("form/"+x.name, string(body))
	status, answer := x.answer(ctx, body)
	// With its length known, the answer is whole before the handler returns.
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(answer)))
	err = c.Blob(status, echo.MIMETextPlain, answer)
	c.Response().Flush()
	if err := x.publish(ctx, logTime); err != nil {
		e.Log.Warn("a form's request was answered, but is not on record", telemetry.IDs(ctx), zap.String("endpoint", x.name), zap.Error(err))
	}
	return err
}

func (e *Endpoints) find(ctx context.Context, name string) (*form.Endpoint, *resource.Channel, error) {
	var channel *resource.Channel
	source, err := e.Catalog.FormEndpoint(ctx, name)
	if err == nil {
		channel, err = e.Catalog.Channel(ctx, source.Channel)
	}
	switch {
	case errors.Is(err, catalog.ErrUnknown):
		return nil, nil, echo.NewHTTPError(http.StatusNotFound, "no FormEndpoint has this name")
	case err != nil:
		return nil, nil, echo.NewHTTPError(http.StatusServiceUnavailable, "the database does not answer").SetInternal(err)
	case channel.Type != resource.ChannelWhatsApp:
		return nil, nil, echo.NewHTTPError(http.StatusNotFound, "the channel of this FormEndpoint is not of type whatsapp")
	}
	if known, ok := e.compiled.Load(name); ok && known.(compilation).source == source {
		return known.(compilation).endpoint, channel, nil
	}
	endpoint, problems := form.Compile(source.Definition)
	if len(problems) > 0 {
		return nil, nil, fmt.Errorf("%s does not compile: %s", source.Ref(), problems[0].Message)
	}
	e.compiled.Store(name, compilation{source, endpoint})
	return endpoint, channel, nil
}
