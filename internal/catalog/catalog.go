// Package catalog keeps the stored resources in memory, so that no message
// waits for SQL to learn its channel or flow, and follows their changes.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tool"
)

// Topic is where a change of resources is announced.
const Topic = "resources"

// PollInterval is how long a change can go unnoticed if its announcement was lost.
const PollInterval = 5 * time.Second

// secondLookTimeout bounds the look at the store for something that this process has not heard of.
const secondLookTimeout = 2 * time.Second

// ErrUnknown means that no resource matches, even after a fresh look at the store.
var ErrUnknown = errors.New("not configured")

// Source is where resources are stored.
type Source interface {
	ResourcesRevision(ctx context.Context) (string, error)
	Resources(ctx context.Context) ([]store.Stored, error)
	FlowVersion(ctx context.Context, name string, version int) (*resource.Flow, error)
	// These two are read anew for each turn that asks about a queue.
	Attendants(ctx context.Context) ([]store.Attendant, error)
	WaitingIn(ctx context.Context, queue string) (int, error)
}

// Catalog is one process's copy of the resources. It is safe for concurrent use.
type Catalog struct {
	source  Source
	current atomic.Pointer[snapshot]
	// refreshing is a lock that a caller can stop waiting for.
	refreshing chan struct{}
}

// snapshot is the resources at one revision.
type snapshot struct {
	revision      string
	channels      []*resource.Channel
	queues        []*resource.Queue
	breaks        []*resource.Break
	webhooks      []*resource.Webhook
	flows         *flows
	byRef         map[resource.Ref]resource.Resource
	prices        []*resource.ModelPrice
	commentRules  []*resource.CommentRule
	formEndpoints map[string]*resource.FormEndpoint
	// Each is compiled when it is first needed.
	tools  map[string]func() (*tool.Tool, error)
	hours  map[string]func() (*hours.Hours, error)
	agents map[string]func() (*agentloop.Agent, error)
}

// Load reads the resources.
func Load(ctx context.Context, source Source) (*Catalog, error) {
	c := &Catalog{source: source, refreshing: make(chan struct{}, 1)}
	return c, c.Refresh(ctx)
}

// Refresh reads the resources again if they have changed.
func (c *Catalog) Refresh(ctx context.Context) error {
	select {
	case c.refreshing <- struct{}{}:
		defer func() { <-c.refreshing }()
	case <-ctx.Done():
		return busy{ctx.Err()}
	}
	// Read first, the revision can only be older than the resources, which costs one more refresh.
	revision, err := c.source.ResourcesRevision(ctx)
	if old := c.current.Load(); err != nil || old != nil && old.revision == revision {
		return err
	}
	all, err := c.source.Resources(ctx)
	if err != nil {
		return err
	}
	next := &snapshot{
		revision: revision, flows: newFlows(c.source), formEndpoints: map[string]*resource.FormEndpoint{},
		tools: map[string]func() (*tool.Tool, error){}, hours: map[string]func() (*hours.Hours, error){},
		agents: map[string]func() (*agentloop.Agent, error){}, byRef: map[resource.Ref]resource.Resource{},
	}
	for _, stored := range all {
		next.byRef[stored.Ref()] = stored.Resource
		switch r := stored.Resource.(type) {
		case *resource.Agent:
			next.agents[r.Name] = sync.OnceValues(r.Compile)
		case *resource.ModelPrice:
			next.prices = append(next.prices, r)
		case *resource.Channel:
			next.channels = append(next.channels, r)
		case *resource.CommentRule:
			next.commentRules = append(next.commentRules, r)
		case *resource.FormEndpoint:
			next.formEndpoints[r.Name] = r
		case *resource.Queue:
			next.queues = append(next.queues, r)
		case *resource.Break:
			next.breaks = append(next.breaks, r)
		case *resource.Webhook:
			next.webhooks = append(next.webhooks, r)
		case *resource.Tool:
			next.tools[r.Name] = sync.OnceValues(r.Compile)
		case *resource.Hours:
			next.hours[r.Name] = compileHoursOnce(r)
		case *resource.Flow:
			next.flows.publish(r, stored.Version)
		}
	}
	c.current.Store(next)
	return nil
}

// busy is a wait for a store that has not answered somebody else either.
type busy struct{ error }

func (busy) Outage() bool { return true }

// Watcher reports announcements.
type Watcher interface {
	Watch(ctx context.Context, topic string, changed func())
}

// Follow keeps the catalog current until ctx ends. While the store is away, what was last read stands.
func (c *Catalog) Follow(ctx context.Context, watcher Watcher, log *zap.Logger) {
	announced, watching := make(chan struct{}, 1), make(chan struct{})
	go func() {
		defer close(watching)
		watcher.Watch(ctx, Topic, func() {
			select {
			case announced <- struct{}{}:
			default:
			}
		})
	}()
	poll := time.NewTicker(PollInterval)
	defer poll.Stop()
	for failing := false; ; {
		select {
		case <-watching:
			return
		case <-announced:
		case <-poll.C:
		}
		bounded, cancel := context.WithTimeout(ctx, 30*time.Second)
		err := c.Refresh(bounded)
		cancel()
		if err != nil && !failing && ctx.Err() == nil {
			log.Warn("cannot check for changed resources; going on with the last ones read", zap.Error(err))
		}
		failing = err != nil
	}
}

// Channels lists the channels. The caller must not change them.
func (c *Catalog) Channels() []*resource.Channel { return c.current.Load().channels }

// Channel finds a channel by name.
func (c *Catalog) Channel(ctx context.Context, name string) (*resource.Channel, error) {
	channel, err := c.findChannel(ctx, func(channel *resource.Channel) bool { return channel.Name == name })
	if err != nil {
		return nil, fmt.Errorf("channel %q: %w", name, err)
	}
	return channel, nil
}

// ChannelByAccount finds a channel by the provider's id for it.
func (c *Catalog) ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error) {
	channel, err := c.findChannel(ctx, func(channel *resource.Channel) bool {
		return channel.Type == channelType && channel.Account() == account
	})
	if err != nil {
		return nil, fmt.Errorf("the %s channel with id %q: %w", channelType, account, err)
	}
	return channel, nil
}

// CommentRules lists the rules of all channels, by name. The caller must not change them.
func (c *Catalog) CommentRules() []*resource.CommentRule { return c.current.Load().commentRules }

// FormEndpoint finds an endpoint by name.
func (c *Catalog) FormEndpoint(ctx context.Context, name string) (*resource.FormEndpoint, error) {
	return find(ctx, c, func(s *snapshot) (*resource.FormEndpoint, bool) {
		endpoint, ok := s.formEndpoints[name]
		return endpoint, ok
	})
}

func (c *Catalog) findChannel(ctx context.Context, matches func(*resource.Channel) bool) (*resource.Channel, error) {
	return find(ctx, c, func(s *snapshot) (*resource.Channel, bool) {
		for _, channel := range s.channels {
			if matches(channel) {
				return channel, true
			}
		}
		return nil, false
	})
}

// find looks twice: another process may have heard of a new resource before this one.
func find[T any](ctx context.Context, c *Catalog, in func(*snapshot) (T, bool)) (T, error) {
	found, ok := in(c.current.Load())
	if ok {
		return found, nil
	}
	ctx, cancel := context.WithTimeout(ctx, secondLookTimeout)
	defer cancel()
	if err := c.Refresh(ctx); err != nil {
		return found, err
	}
	if found, ok = in(c.current.Load()); !ok {
		return found, ErrUnknown
	}
	return found, nil
}
