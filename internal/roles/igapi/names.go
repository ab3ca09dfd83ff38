package igapi

import (
	"cmp"
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/igapi/account"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// namePatience is the longest that a webhook waits for names, so that a greeting can use one.
	namePatience  = 400 * time.Millisecond
	lookUpTimeout = 10 * time.Second
	maxLookUps    = 64
	// How long an answer and a failure stand.
	nameLife, failureLife = 24 * time.Hour, 5 * time.Minute
)

// Contacts learns a name that came too late for its message.
type Contacts interface {
	ChatWith(ctx context.Context, to store.Sender) (chatID string, err error)
}

// Names finds out what customers are called, which webhooks do not say.
type Names struct {
	Client   *account.Client
	Contacts Contacts
	Log      *zap.Logger
	Now      func() time.Time

	mu      sync.Mutex // guards the look-ups' fields too
	lookUps recent[string, *lookUp]
	running int
}

type lookUp struct {
	// waited closes when the name is known, or no longer worth waiting for.
	waited  <-chan struct{}
	name    string
	expires time.Time // zero while it runs
	// missed is set if a message went on without the name.
	missed bool
	// lastInLine closes when the latest webhook that waited has been answered.
	lastInLine <-chan struct{}
}

// of returns a customer's name, or "" if it cannot be had before giveUp closes. ctx ends with the webhook's request.
func (n *Names) of(ctx context.Context, giveUp <-chan struct{}, channel *resource.Channel, customer string) string {
	l, ahead := n.join(ctx, channel, customer)
	if l == nil {
		return ""
	}
	// Messages that waited for one name would otherwise all set off at once, in any order.
	for _, turn := range []<-chan struct{}{l.waited, ahead} {
		if !isClosed(turn) {
			select {
			case <-turn:
			case <-giveUp:
			}
		}
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	l.missed = l.missed || l.name == ""
	return l.name
}

// join finds or starts a look-up, unless too many run already. ahead, if not nil, is a webhook that must go first.
func (n *Names) join(ctx context.Context, channel *resource.Channel, customer string) (l *lookUp, ahead <-chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	key := channel.AccountID + ":" + customer
	l, known := n.lookUps.get(key)
	if !known || !l.expires.IsZero() && n.Now().After(l.expires) {
		if n.running >= maxLookUps {
			return nil, nil
		}
		waited, arrived := context.WithTimeout(context.Background(), namePatience)
		l = &lookUp{waited: waited.Done()}
		n.lookUps.put(key, l)
		n.running++
		go n.fetch(context.WithoutCancel(ctx), l, arrived, channel, customer)
	}
	if l.lastInLine != ctx.Done() {
		ahead = l.lastInLine
	}
	if !isClosed(l.waited) || !isClosed(ahead) {
		l.lastInLine = ctx.Done()
	}
	return l, ahead
}

func (n *Names) fetch(ctx context.Context, l *lookUp, arrived func(), channel *resource.Channel, customer string) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	var profile struct{ Name, Username string }
	err := n.Client.Get(ctx, channel, customer+"?fields=name,username", &profile)
	name, life := cmp.Or(profile.Name, profile.Username), nameLife
	if err != nil {
		name, life = "", failureLife
	}

	n.mu.Lock()
	l.name, l.expires = name, n.Now().Add(life)
	missed := l.missed
	n.mu.Unlock()
	arrived()
	if missed && name != "" {
		_, err = n.Contacts.ChatWith(ctx, store.Sender{Channel: channel.Name, ChannelType: channel.Type, Address: message.Address{UserID: customer}, Name: name})
	}
	if err != nil {
		n.Log.Info("a customer's name could not be looked up", telemetry.IDs(ctx), zap.String("channel", channel.Name), zap.Error(err))
	}
	n.mu.Lock()
	n.running--
	n.mu.Unlock()
}

// isClosed takes a nil channel for a closed one.
func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return c == nil
	}
}
