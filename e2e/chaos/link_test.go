//go:build unix

package chaos

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/redis/go-redis/v9"
	"github.com/rs/zerolog"

	"github.com/flowai/flowai/internal/testserver"
)

// A link is the network between flowai and one of its stores.
type link struct {
	t     *testing.T
	proxy *toxiproxy.Proxy
	// url reaches the store through the link.
	url string
}

func newLink(t *testing.T, storeURL string) *link {
	address, err := url.Parse(storeURL)
	if err != nil {
		t.Fatal(err)
	}
	listen := testserver.FreeAddr(t)
	l := &link{t: t, proxy: toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), address.Scheme, listen, address.Host)}
	address.Host = listen
	l.url = address.String()
	l.mend()
	t.Cleanup(l.cut)
	return l
}

// cut closes every connection, and refuses new ones.
func (l *link) cut() { l.proxy.Stop() }

// mend follows cut.
func (l *link) mend() {
	if err := l.proxy.Start(); err != nil {
		l.t.Fatal(err)
	}
}

// poison adds a toxic, which acts on the store's answers.
func (l *link) poison(kind, attributes string) {
	toxic := fmt.Sprintf(`{"type": %q, "stream": "downstream", "attributes": {%s}}`, kind, attributes)
	if _, err := l.proxy.Toxics.AddToxicJson(strings.NewReader(toxic)); err != nil {
		l.t.Fatal(err)
	}
}

func (l *link) cure() { l.proxy.Toxics.ResetToxics(context.Background()) }

// answersWithin reports whether the store can be reached through the link in that time.
func (l *link) answersWithin(limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	if options, err := redis.ParseURL(l.url); err == nil {
		options.MaxRetries, options.DialerRetries, options.ContextTimeoutEnabled = -1, 1, true
		client := redis.NewClient(options)
		defer client.Close()
		return client.Ping(ctx).Err() == nil
	}
	conn, err := pgconn.Connect(ctx, l.url)
	return err == nil && conn.Close(ctx) == nil
}
