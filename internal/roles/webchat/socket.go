package webchat

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/realtime"
)

// The events, besides realtime.Ready.
const (
	eventMessage = "message"
	eventTyping  = "typing"
)

type echoKey struct{}

func (g *Gateway) connect(c echo.Context) error {
	request := c.Request()
	g.hub.ServeHTTP(c.Response(), request.WithContext(context.WithValue(request.Context(), echoKey{}, c)))
	return nil
}

func (g *Gateway) authorizeSocket(request *http.Request) ([]string, error) {
	rooms, err := g.roomsOf(request.Context().Value(echoKey{}).(echo.Context))
	if problem, ok := errors.AsType[*echo.HTTPError](err); ok && problem.Internal == nil {
		return nil, &realtime.Refusal{Status: problem.Code, Reason: fmt.Sprint(problem.Message)}
	}
	return rooms, err
}

// roomsOf gives the visitor's room, and one that serves only to count an address's sockets.
func (g *Gateway) roomsOf(c echo.Context) ([]string, error) {
	channel, err := g.enter(c, c.QueryParam("channel"))
	if err != nil {
		return nil, err
	}
	v, err := g.identify(c, channel, c.QueryParam("token"))
	if err != nil {
		return nil, err
	}
	neighbours := "@" + addressOf(c)
	switch {
	case g.hub.Connections(v.ID) >= maxSocketsPerVisitor:
		return nil, tooMany(c, "open sockets of this visitor", socketRetry)
	case g.hub.Connections(neighbours) >= maxSocketsPerAddress:
		return nil, tooMany(c, "open sockets from this address", socketRetry)
	}
	return []string{v.ID, neighbours}, nil
}

// tell emits an event to all of a visitor's tabs.
func (g *Gateway) tell(ctx context.Context, v visitor, event string, payload any) error {
	return g.hub.Emit(ctx, []string{v.ID}, event, payload)
}
