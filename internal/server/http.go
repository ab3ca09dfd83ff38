package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/telemetry"
)

const checkTimeout = 2 * time.Second

// handler serves the roles' routes and the probes. The process is not ready once running has ended.
func (s Server) handler(running context.Context) http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.writeProblem
	trusted := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, network := range s.TrustedProxies {
		_, ips, _ := net.ParseCIDR(network.String()) // a Prefix is one
		trusted = append(trusted, echo.TrustIPRange(ips))
	}
	e.IPExtractor = echo.ExtractIPFromXFFHeader(trusted...)
	e.Use(s.Telemetry.Middleware)
	e.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.GET("/readyz", func(c echo.Context) error {
		if running.Err() != nil {
			return echo.NewHTTPError(http.StatusServiceUnavailable, "stopping")
		}
		ctx, cancel := context.WithTimeout(c.Request().Context(), checkTimeout)
		defer cancel()
		for name, check := range s.Ready {
			if err := check(ctx); err != nil {
				return echo.NewHTTPError(http.StatusServiceUnavailable, name+" does not answer")
			}
		}
		return c.String(http.StatusOK, "ok\n")
	})
	s.privateRoutes(e)
	for _, add := range s.Routes {
		add(e)
	}
	return e
}

// writeProblem answers as RFC 9457 prescribes.
func (s Server) writeProblem(err error, c echo.Context) {
	problem, expected := errors.AsType[*echo.HTTPError](err)
	if !expected {
		problem = echo.NewHTTPError(http.StatusInternalServerError).SetInternal(err)
	}
	if problem.Internal != nil {
		s.Log.Warn("a request failed", telemetry.IDs(c.Request().Context()), zap.String("route", c.Path()), zap.Int("status", problem.Code), zap.Error(problem.Internal))
	}
	if c.Response().Committed {
		return
	}
	c.Response().Header().Set(echo.HeaderContentType, "application/problem+json")
	_ = c.JSON(problem.Code, map[string]any{"status": problem.Code, "title": http.StatusText(problem.Code), "detail": fmt.Sprint(problem.Message)})
}
