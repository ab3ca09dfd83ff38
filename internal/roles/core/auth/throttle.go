package auth

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Within a window, this many tries may fail. A whole office can share one address.
const (
	throttleWindow  = 15 * time.Minute
	triesPerAccount = 10
	triesPerNetwork = 50
)

// networkOf is the client's address or, in IPv6, the /64 that one client commonly has to itself.
func networkOf(x *rest.Exchange) store.Attempts {
	address, err := netip.ParseAddr(x.Address)
	if address = address.Unmap(); err == nil && address.Is6() {
		return store.NetworkAttempts(netip.PrefixFrom(address, 64).Masked().String())
	}
	return store.NetworkAttempts(address.String())
}

// try counts an attempt before it is judged, so that many at once cannot all pass.
func (a *Auth) try(ctx context.Context, of store.Attempts, limit int, target string) error {
	count, until, err := a.Store.CountAttempt(ctx, of, throttleWindow)
	if err != nil || count <= limit {
		return err
	}
	// Only the first, or anybody could fill the log.
	if count == limit+1 {
		a.record(ctx, store.AuditEntry{Action: actionThrottled, Target: target})
	}
	wait := max(until.Sub(a.Now()), time.Second)
	rest.ExchangeOf(ctx).Header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	return rest.Refuse(http.StatusTooManyRequests, "throttled", fmt.Sprintf("too many attempts have failed; try again in %.0f min", math.Ceil(wait.Minutes())))
}

// throttled runs a check of credentials, which counts against the client's network unless it succeeds.
func (a *Auth) throttled(ctx context.Context, check func() (store.User, error)) (store.User, error) {
	network := networkOf(rest.ExchangeOf(ctx))
	if err := a.try(ctx, network, triesPerNetwork, ""); err != nil {
		return store.User{}, err
	}
	user, err := check()
	if err == nil {
		_ = a.Store.RefundAttempt(ctx, network) // or else the window's end does
	}
	return user, err
}
