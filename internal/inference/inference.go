// Package inference puts questions to models on the business's account. It
// finds the provider, retries, turns to the fallback model, keeps every call
// within the budgets that all replicas share, and records what each one took.
package inference

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/guard"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	// maxAttempts is for one model. A retry may be billed again, so there is no other layer of them.
	maxAttempts              = 3
	firstPause, longestPause = 500 * time.Millisecond, 8 * time.Second
	// defaultPatience is for a caller that sets no deadline.
	defaultPatience = 2 * time.Minute
)

// ErrNoProvider means that a question names no provider, and there is no default one.
var ErrNoProvider = errors.New("no model provider is configured: set FLOWAI_LLM_API_KEY or FLOWAI_LLM_BASE_URL, or name a Provider")

// Catalog finds resources.
type Catalog interface {
	Provider(ctx context.Context, name string) (*resource.Provider, error)
	Prices() []*resource.ModelPrice
}

// Bus keeps the budgets, and carries alerts.
type Bus interface {
	Reserve(ctx context.Context, hold choreo.Hold) (exhausted string, err error)
	Settle(ctx context.Context, hold choreo.Hold, spent int64, record choreo.Output) error
	Publish(ctx context.Context, outputs ...choreo.Output) error
}

// Files reads media.
type Files interface {
	Open(ctx context.Context, id string) (store.File, io.ReadSeekCloser, error)
}

// Options are all required.
type Options struct {
	// Default has no BaseURL if there is no default provider.
	Default    resource.Provider
	DailyLimit llm.Micros
	// Allow lists the hosts and networks that Provider resources may be at though they are not public.
	Allow   []string
	Catalog Catalog
	Bus     Bus
	Files   Files
	Log     *zap.Logger
	Now     func() time.Time
}

// Service is safe for concurrent use. A process needs one.
type Service struct {
	Options
	// The operator's own URL is exempt from the outbound guard.
	trusted, guarded *http.Client
	fileBytes        *semaphore.Weighted
	alerts           alerts
}

// New returns a Service.
func New(opts Options) *Service {
	client := func(t *http.Transport) *http.Client {
		t.ForceAttemptHTTP2, t.HTTP2 = true, &http.HTTP2Config{SendPingTimeout: 15 * time.Second}
		t.TLSHandshakeTimeout, t.IdleConnTimeout, t.MaxIdleConnsPerHost = 10*time.Second, 30*time.Second, 256
		return &http.Client{Transport: t}
	}
	return &Service{
		Options: opts, fileBytes: semaphore.NewWeighted(fileBytesInFlight), alerts: alerts{raised: map[string]time.Time{}},
		trusted: client(&http.Transport{Proxy: http.ProxyFromEnvironment}), guarded: client(&http.Transport{DialContext: guard.New(opts.Allow).Dial}),
	}
}

// Close closes the connections that are not in use.
func (s *Service) Close() {
	s.trusted.CloseIdleConnections()
	s.guarded.CloseIdleConnections()
}

func (s *Service) provider(ctx context.Context, name string) (*resource.Provider, llm.Client, error) {
	p, over := &s.Default, s.trusted
	if name != "" {
		var err error
		if p, err = s.Catalog.Provider(ctx, name); err != nil {
			return nil, nil, err
		}
		over = s.guarded
	}
	if p.BaseURL == "" {
		return nil, nil, ErrNoProvider
	}
	return p, llm.New(llm.Provider{API: p.API, BaseURL: p.BaseURL, Key: p.APIKey.Reveal(), HTTP: over}), nil
}

// Ask gets an answer from the first of a question's models that gives one.
func (s *Service) Ask(ctx context.Context, q llm.Question) (answer llm.Answer, err error) {
	deadline, bounded := ctx.Deadline()
	if !bounded {
		deadline = time.Now().Add(defaultPatience)
	}
	var release func()
	if q.Items, release, err = s.attach(ctx, q.Items); err != nil {
		return answer, err
	}
	defer release()
	err = errors.New("no model is named")
	for i, target := range q.Targets {
		if i > 0 {
			answer.Failures = append(answer.Failures, fmt.Sprintf("%s: %v", answer.Target.Model, err))
		}
		// A model that hangs must leave time for the next.
		share, cancel := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(len(q.Targets)-i))
		answer.Target, q.Model = target, target.Model
		err = s.askOne(share, q, &answer)
		if cancel(); err == nil || ctx.Err() != nil || llm.Is(err, llm.TooLong) {
			break
		}
	}
	return answer, err
}

func (s *Service) askOne(ctx context.Context, q llm.Question, answer *llm.Answer) error {
	_, client, err := s.provider(ctx, answer.Target.Provider)
	if err != nil {
		return err
	}
	for {
		err := s.persist(ctx, answer, func() error {
			most := taken{Usage: llm.Usage{Input: q.Tokens(), Output: q.MaxOutputTokens}}
			return s.metered(ctx, q.Bill, answer, most, func() (_ taken, err error) {
				answer.Response, err = client.Respond(ctx, q.Request)
				return taken{Usage: answer.Usage}, err
			})
		})
		var mended bool
		if q.Items, mended = mend(q.Items, err); !mended {
			return err
		}
		answer.Failures = append(answer.Failures, fmt.Sprintf("%s: %v", answer.Target.Model, err))
	}
}

// mend takes out of a history what a provider may have refused it for. Otherwise
// one damaged file, or a model that cannot see, would fail every later turn too.
func mend(items []llm.Item, err error) (mended []llm.Item, changed bool) {
	for _, item := range items {
		switch {
		case llm.Is(err, llm.BadReasoning) && item.Kind == llm.Reasoning:
			changed = true
			continue
		case llm.Is(err, llm.Rejected):
			item.Files = slices.Clone(item.Files)
			for i, file := range item.Files {
				changed, item.Files[i].Data = changed || file.Data != nil, nil
			}
		}
		mended = append(mended, item)
	}
	return mended, changed
}

// persist repeats an attempt whose failure may pass, for as long as there is time.
func (s *Service) persist(ctx context.Context, answer *llm.Answer, attempt func() error) error {
	for failures := 0; ; failures++ {
		err := attempt()
		s.watchAccount(ctx, answer.Target.Provider, err)
		failed, _ := errors.AsType[*llm.Error](err)
		if failed == nil || failures+1 == maxAttempts || failed.Fault != llm.Transient {
			return err
		}
		pause := max(failed.RetryAfter, choreo.Backoff(firstPause, longestPause, failures))
		if deadline, bounded := ctx.Deadline(); bounded && time.Until(deadline) < pause {
			return err
		}
		answer.Failures = append(answer.Failures, fmt.Sprintf("%s: %v", answer.Target.Model, err))
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return err
		}
	}
}
