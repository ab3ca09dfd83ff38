package agenttools

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/singleflight"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// errSessionLost marks a request that the server has certainly not acted on, and that a new session may repeat.
var errSessionLost = errors.New("the session has ended")

// server is one version of an MCPServer, with the session that all turns share.
type server struct {
	all      *servers
	resource *resource.MCPServer
	client   *http.Client
	secrets  []string
	timeout  time.Duration
	// answerBytes bounds the answer to a call.
	answerBytes int
	breaker     *gobreaker.CircuitBreaker[*mcp.CallToolResult]
	connecting  singleflight.Group

	mu      sync.Mutex
	session *mcp.ClientSession
	retired bool
	listed  listing
	// relisting is closed when the listing under way ends. It is nil if there is none.
	relisting chan struct{}
}

func newServer(all *servers, r *resource.MCPServer) (*server, error) {
	compiled, err := r.Compile()
	if err != nil {
		return nil, err
	}
	header, err := compiled.Header()
	if err != nil {
		return nil, err
	}
	if !r.Token.IsZero() && header.Get("Authorization") == "" {
		header.Set("Authorization", "Bearer "+r.Token.Reveal())
	}
	s := &server{
		all: all, resource: r, client: &http.Client{Transport: transport{all.transport, header}},
		secrets: []string{r.Token.Reveal()}, breaker: newBreaker(),
	}
	for _, secret := range r.Secrets {
		s.secrets = append(s.secrets, secret.Reveal())
	}
	s.timeout, s.answerBytes = compiled.Limits()
	return s, nil
}

// within makes one request in the session.
func (s *server) within(ctx context.Context, x *exchange, request func(context.Context, *mcp.ClientSession) error) error {
	session, err := s.open(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := x.begin(ctx)
	defer cancel()
	switch err = request(ctx, session); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case x.disowned.Load() || x.requests.Load() == 0:
		s.drop(session)
		return fmt.Errorf("%w: %w", errSessionLost, err)
	}
	return err
}

// open returns the session. Those who find none wait for one and the same attempt to connect.
func (s *server) open(ctx context.Context) (*mcp.ClientSession, error) {
	if session, err := s.current(); session != nil || err != nil {
		return session, err
	}
	select {
	case done := <-s.connecting.DoChan("", func() (any, error) { return s.connect() }):
		return done.Val.(*mcp.ClientSession), done.Err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (s *server) current() (*mcp.ClientSession, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.retired {
		return nil, fmt.Errorf("%w: the server's settings have changed", errSessionLost)
	}
	return s.session, nil
}

func (s *server) connect() (*mcp.ClientSession, error) {
	if session, err := s.current(); session != nil || err != nil {
		return session, err
	}
	ctx, cancel := withTimeout(s.all.life, s.timeout)
	defer cancel()
	// A server may ask nothing of us, and no stream is kept open for its news.
	client := mcp.NewClient(&mcp.Implementation{Name: "flowai", Version: "1"}, &mcp.ClientOptions{
		Capabilities: &mcp.ClientCapabilities{}, MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
	})
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint: s.resource.URL, HTTPClient: s.client, DisableStandaloneSSE: true, MaxEventSize: 2 * tool.MaxResponseBytes,
	}, nil)
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, err
	}
	s.mu.Lock()
	retired := s.retired
	s.session = session
	s.mu.Unlock()
	if retired {
		s.drop(session)
	}
	return s.current()
}

// drop makes the next request open a new session. Calls that are under way in this one finish first.
func (s *server) drop(session *mcp.ClientSession) {
	s.mu.Lock()
	ours := session != nil && s.session == session
	if ours {
		s.session = nil
	}
	s.mu.Unlock()
	if ours {
		s.all.background(func() { _ = session.Close() }) // the server may well be gone
	}
}

func (s *server) retire() {
	s.mu.Lock()
	session := s.session
	s.session, s.retired = nil, true
	s.mu.Unlock()
	if session != nil {
		_ = session.Close() // likewise
	}
}
