package choreo

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// After as many failed dials as the pool is large, the client tries only once a second.
	poolSize = 256
	// clientTimeout is the client's default for connecting and for reading.
	clientTimeout = 5 * time.Second
)

// The client's own errors would quote the password.
var (
	errRedisURL    = errors.New("the Redis URL cannot be read")
	errSentinelURL = errors.New("the Sentinel URL cannot be read; write it like " +
		"redis://:SENTINEL_PASSWORD@host1:26379?master_name=NAME&addr=host2:26379&addr=host3:26379&password=REDIS_PASSWORD")
)

// newClient returns the client for a URL, which names one server or, with
// master_name, the Sentinels of one. The options make more clients of the same
// server, which must be closed first.
func newClient(rawURL string) (*redis.Client, *redis.Options, error) {
	if masterName(rawURL) != "" {
		return newSentinelClient(rawURL)
	}
	dial, err := redis.ParseURL(rawURL)
	if err != nil {
		return nil, nil, errRedisURL
	}
	tune(dial)
	return redis.NewClient(dial), dial, nil
}

func tune(dial *redis.Options) {
	dial.Protocol, dial.DisableIdentity, dial.ContextTimeoutEnabled = 2, true, true
	// The client's own retries would repeat writes that may have run.
	dial.MaxRetries, dial.DialerRetries = -1, 1
	dial.PoolSize = cmp.Or(dial.PoolSize, poolSize)
}

func masterName(rawURL string) string {
	parsed, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return parsed.Query().Get("master_name")
}

// newSentinelClient asks the Sentinels for the master at every dial, and drops
// its connections when they announce another, or when a write is refused as READONLY.
func newSentinelClient(rawURL string) (*redis.Client, *redis.Options, error) {
	failover, err := parseSentinelURL(rawURL)
	if err != nil {
		return nil, nil, err
	}
	dial := &redis.Options{
		Username: failover.Username, Password: failover.Password, DB: failover.DB, PoolSize: failover.PoolSize,
		DialTimeout: failover.DialTimeout, ReadTimeout: failover.ReadTimeout, WriteTimeout: failover.WriteTimeout,
	}
	tune(dial)
	failover.Protocol, failover.DisableIdentity, failover.ContextTimeoutEnabled = dial.Protocol, dial.DisableIdentity, dial.ContextTimeoutEnabled
	failover.MaxRetries, failover.DialerRetries, failover.PoolSize = dial.MaxRetries, dial.DialerRetries, dial.PoolSize
	client := redis.NewFailoverClient(failover)
	dial.Dialer = client.Options().Dialer // so that a process has one watch on the Sentinels, not one for each group
	return client, dial, nil
}

func parseSentinelURL(rawURL string) (*redis.FailoverOptions, error) {
	failover, err := redis.ParseFailoverURL(rawURL)
	if err != nil {
		return nil, errSentinelURL
	}
	if failover.ReplicaOnly || failover.RouteByLatency || failover.RouteRandomly {
		return nil, errors.New("flowai talks only to the master; remove replica_only and route_* from the URL")
	}
	if failover.DialTimeout < 0 || failover.ReadTimeout < 0 {
		return nil, errors.New("without time-outs a frozen master would be waited on for ever; give dial_timeout and read_timeout a length")
	}

	// The client gives up on a silent Sentinel only after two tries within one
	// dial, and then waits for it once more. With less time it keeps it for ever.
	connect := &net.Dialer{Timeout: cmp.Or(failover.DialTimeout, clientTimeout)}
	failover.DialTimeout = 5 * max(connect.Timeout, cmp.Or(failover.ReadTimeout, clientTimeout))
	failover.Dialer = connect.DialContext
	if failover.TLSConfig != nil {
		failover.TLSConfig.ServerName = "" // each server's own name, not the first Sentinel's
		failover.Dialer = (&tls.Dialer{NetDialer: connect, Config: failover.TLSConfig}).DialContext
	}
	return failover, nil
}

// explainFirstContact rewords the client's "redis: nil" from Sentinels that were asked for a name they lack.
func explainFirstContact(rawURL string, err error) error {
	if name := masterName(rawURL); name != "" && errors.Is(err, redis.Nil) {
		return fmt.Errorf("the Sentinels watch no master named %q", name)
	}
	return err
}
