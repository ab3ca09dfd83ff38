package standin

import (
	"net/http"
	"net/netip"
	"net/url"
)

// LocalOnly keeps web pages out of a route that has no credentials. The Host
// check stops a page whose own name was made to resolve to this machine.
func LocalOnly(next http.HandlerFunc) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if addr, _ := netip.ParseAddr(host); host != "localhost" && !addr.IsLoopback() {
			http.Error(w, "the sandbox answers only at localhost or a loopback address", http.StatusForbidden)
			return
		}
		next(w, r)
	}))
}
