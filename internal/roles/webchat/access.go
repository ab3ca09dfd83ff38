package webchat

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
)

// forAnybody serves the pages that may show the channel's widget.
func (g *Gateway) forAnybody(handle func(echo.Context, *resource.Channel) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		channel, err := g.enter(c, c.Param("channel"))
		if err != nil {
			return err
		}
		return handle(c, channel)
	}
}

// forVisitor also asks for a token.
func (g *Gateway) forVisitor(handle func(echo.Context, *resource.Channel, visitor) error) echo.HandlerFunc {
	return g.forAnybody(func(c echo.Context, channel *resource.Channel) error {
		token, _ := strings.CutPrefix(c.Request().Header.Get(echo.HeaderAuthorization), "Bearer ")
		v, err := g.identify(c, channel, token)
		if err != nil {
			return err
		}
		return handle(c, channel, v)
	})
}

// enter finds the channel, and checks the page's origin and the address's rate.
func (g *Gateway) enter(c echo.Context, name string) (*resource.Channel, error) {
	header := c.Response().Header()
	header.Set(echo.HeaderVary, echo.HeaderOrigin)
	header.Set(echo.HeaderCacheControl, "no-store")
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	channel, err := g.channel(c, name)
	if err != nil {
		return nil, err
	}
	// A request without an origin is from no other site's page.
	if origin := c.Request().Header.Get(echo.HeaderOrigin); origin != "" {
		if !channel.AllowsOrigin(origin) && !g.isOwn(origin, c.Request()) {
			return nil, echo.NewHTTPError(http.StatusForbidden, "this page's origin is not among the channel's allowedOrigins")
		}
		header.Set(echo.HeaderAccessControlAllowOrigin, origin)
		header.Set(echo.HeaderAccessControlExposeHeaders, echo.HeaderRetryAfter)
	}
	if c.Request().Method == http.MethodOptions {
		return channel, nil // were it refused, the page could not read why
	}
	return channel, g.spend(c, g.limits.addressRequests, visitor{}, 1)
}

func (g *Gateway) channel(c echo.Context, name string) (*resource.Channel, error) {
	known := g.Channels.Channels()
	if i := slices.IndexFunc(known, func(c *resource.Channel) bool { return c.Name == name && c.Type == resource.ChannelWebchat }); i >= 0 {
		return known[i], nil
	}
	// It may be new, but to find that out takes the database.
	if err := g.spend(c, g.limits.lookups, visitor{}, 1); err != nil {
		return nil, err
	}
	channel, err := g.Channels.ChannelByAccount(c.Request().Context(), resource.ChannelWebchat, name)
	if errors.Is(err, catalog.ErrUnknown) {
		return nil, echo.NewHTTPError(http.StatusNotFound, "there is no channel of type webchat by that name")
	} else if err != nil {
		return nil, unavailable(c, "the channel could not be looked up; try again", err)
	}
	return channel, nil
}

func (g *Gateway) isOwn(origin string, request *http.Request) bool {
	page, err := url.Parse(origin)
	return err == nil && page.Host != "" && (page.Host == request.Host || strings.HasPrefix(g.PublicURL+"/", origin+"/"))
}

func (g *Gateway) identify(c echo.Context, channel *resource.Channel, token string) (visitor, error) {
	v, ok := g.authenticate(channel, token)
	if !ok {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		return visitor{}, echo.NewHTTPError(http.StatusUnauthorized, "the token is not that of a visitor of this web chat")
	}
	return v, g.spend(c, g.limits.visitorRequests, v, 1)
}

func preflight(c echo.Context, _ *resource.Channel) error {
	header := c.Response().Header()
	header.Set(echo.HeaderAccessControlAllowMethods, "GET, POST")
	header.Set(echo.HeaderAccessControlAllowHeaders, "Authorization, Content-Type")
	header.Set(echo.HeaderAccessControlMaxAge, "7200")
	return c.NoContent(http.StatusNoContent)
}
