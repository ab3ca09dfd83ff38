package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/http/pprof" // it also registers on the default mux, which nothing serves
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// Private is what a process shows only to its operator.
type Private struct {
	// Metrics serves /metrics.
	Metrics http.Handler
	// Profiles adds Go's profiler, under /debug/pprof/.
	Profiles bool
	// Token, if set, must come with every request. Without one, only this machine may ask.
	Token string
	// PublicURL is where the internet reaches the installation, if that is known.
	PublicURL string
}

func (s Server) privateRoutes(e *echo.Echo) {
	if s.Private.Metrics != nil {
		e.GET("/metrics", echo.WrapHandler(s.Private.Metrics), s.operatorOnly)
	}
	if !s.Private.Profiles {
		return
	}
	// Not cmdline: a flag can hold a URL with a password.
	for path, handler := range map[string]http.HandlerFunc{"*": pprof.Index, "profile": pprof.Profile, "trace": pprof.Trace} {
		e.GET("/debug/pprof/"+path, echo.WrapHandler(handler), s.operatorOnly)
	}
}

func (s Server) operatorOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.Private.Token == "" {
			if doubt := s.doubtOf(c.Request()); doubt != "" {
				return echo.NewHTTPError(http.StatusForbidden, doubt+", so this needs a token: set FLOWAI_METRICS_TOKEN, and send it as Authorization: Bearer")
			}
		} else if !bears(c.Request(), s.Private.Token) {
			c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
			return echo.NewHTTPError(http.StatusUnauthorized, "send the value of FLOWAI_METRICS_TOKEN as Authorization: Bearer")
		}
		return next(c)
	}
}

func bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get(echo.HeaderAuthorization), " ")
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// doubtOf says why a request may come from elsewhere. Loopback alone proves
// nothing: a reverse proxy or a tunnel on this machine brings the internet there.
func (s Server) doubtOf(r *http.Request) string {
	public, err := url.Parse(s.Private.PublicURL)
	switch {
	case err != nil || public.Host != "" && !isLoopback(public.Host):
		return "FLOWAI_PUBLIC_URL is set"
	case len(s.TrustedProxies) > 0:
		return "FLOWAI_TRUSTED_PROXIES is set"
	case !isLoopback(r.RemoteAddr):
		return "the request comes from another machine"
	case !isLoopback(r.Host) || looksForwarded(r):
		return "the request seems to come through a proxy"
	}
	return ""
}

func looksForwarded(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || slices.Contains([]string{"Forwarded", "Via", "X-Real-Ip"}, name) {
			return true
		}
	}
	// A bare proxy_pass of nginx adds no header, but speaks HTTP/1.0.
	return !r.ProtoAtLeast(1, 1)
}

// isLoopback takes a host, with or without a port.
func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}
