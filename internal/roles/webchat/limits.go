package webchat

import (
	"net/netip"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

const (
	// maxTextLength is in characters.
	maxTextLength  = 4096
	maxUploadBytes = 10 << 20

	maxSocketsPerVisitor = 20
	maxSocketsPerAddress = 500
	socketRetry          = 30 * time.Second

	// generationSize bounds the memory of a rate: it keeps at most twice as many keys.
	generationSize = 20_000
)

// limits are counted by each process for itself. An address is allowed far more
// than a visitor, because a carrier or an office puts many people behind one.
type limits struct {
	addressRequests, visitorRequests, lookups, tokens, messages, uploads limit
}

func newLimits() limits {
	return limits{
		addressRequests: limit{what: "requests", perAddress: newBuckets(1000, 10*time.Millisecond)},
		visitorRequests: limit{what: "requests", perVisitor: newBuckets(200, 50*time.Millisecond)},
		lookups:         limit{what: "requests for unknown channels", perAddress: newBuckets(20, time.Second)},
		tokens:          limit{what: "new visitors", perAddress: newBuckets(100, time.Second)},
		messages:        limit{what: "messages", perVisitor: newBuckets(30, time.Second), perAddress: newBuckets(300, 100*time.Millisecond)},
		// These count megabytes, or parts of one.
		uploads: limit{what: "uploads", perVisitor: newBuckets(50, time.Minute), perAddress: newBuckets(200, 10*time.Second)},
	}
}

// limit is a rate for each visitor, for each address, or both.
type limit struct {
	what                   string
	perVisitor, perAddress *buckets
}

// spend asks the visitor first, so that one who is refused uses up nothing of the neighbours'.
func (g *Gateway) spend(c echo.Context, l limit, v visitor, cost int) error {
	now := g.Now()
	own := l.perVisitor.reserve(v.ID, cost, now)
	if wait := own.DelayFrom(now); wait > 0 {
		own.CancelAt(now)
		return tooMany(c, l.what+" from this visitor", wait)
	}
	shared := l.perAddress.reserve(addressOf(c), cost, now)
	if wait := shared.DelayFrom(now); wait > 0 {
		own.CancelAt(now)
		shared.CancelAt(now)
		return tooMany(c, l.what+" from this address", wait)
	}
	return nil
}

// addressOf takes an IPv6 /64 for one address, since one customer has all of it.
func addressOf(c echo.Context) string {
	address, _ := netip.ParseAddr(c.RealIP()) // all that cannot be read count as one
	if address = address.Unmap(); address.Is6() {
		network, _ := address.Prefix(64)
		return network.String()
	}
	return address.String()
}

// buckets keeps a token bucket for each key that was seen lately. A key that is
// in use is never forgotten, however many others come. Nil allows everything.
type buckets struct {
	burst  int
	refill time.Duration

	mu            sync.Mutex
	recent, older map[string]*rate.Limiter
}

// newBuckets allows burst at once, and then one more after each refill.
func newBuckets(burst int, refill time.Duration) *buckets {
	return &buckets{burst: burst, refill: refill, recent: map[string]*rate.Limiter{}}
}

func (b *buckets) reserve(key string, cost int, now time.Time) *rate.Reservation {
	if b == nil {
		return rate.NewLimiter(rate.Inf, 0).ReserveN(now, cost)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket := b.recent[key]
	if bucket == nil {
		if bucket = b.older[key]; bucket == nil {
			bucket = rate.NewLimiter(rate.Every(b.refill), b.burst)
		}
		if len(b.recent) >= generationSize {
			b.recent, b.older = map[string]*rate.Limiter{}, b.recent
		}
		b.recent[key] = bucket
	}
	return bucket.ReserveN(now, cost)
}
