package account

import (
	"context"
	"errors"
	"net/url"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/resource"
)

const (
	// refreshEvery leaves most of a token's 60 days for mending a failure.
	refreshEvery = 7 * 24 * time.Hour
	retryEvery   = time.Hour
	// alertAfter outlasts the 24 hours for which Meta refuses to refresh a new token.
	alertAfter = 48 * time.Hour

	// lookEvery is how soon a newly applied token is noticed. A look costs no I/O.
	lookEvery      = time.Second
	refreshTimeout = time.Minute
)

// Refresher keeps the tokens of Instagram Login alive. Replicas need no lock:
// two that refresh at once each get a valid token, and either may be stored.
type Refresher struct {
	Client   *Client
	Channels func() []*resource.Channel
	Publish  func(ctx context.Context, outputs ...choreo.Output) error
	Log      *zap.Logger
	Now      func() time.Time

	watches map[string]*watch // by channel
}

// watch is the care of one applied token and its descendants.
type watch struct {
	applied            resource.Secret
	next, failingSince time.Time
}

// Run refreshes until ctx ends.
func (r *Refresher) Run(ctx context.Context) {
	tick := time.NewTicker(lookEvery)
	defer tick.Stop()
	for {
		r.RefreshDue(ctx)
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
	}
}

// RefreshDue is one round of Run. A newly applied token is due at once, since it may be about to expire.
func (r *Refresher) RefreshDue(ctx context.Context) {
	watches := map[string]*watch{}
	for _, channel := range r.Channels() {
		w := r.watches[channel.Name]
		if w != nil && w.applied != channel.AccessToken {
			w = nil
			r.tell(ctx, channel, event.Alert{Resolved: true})
		}
		if !usesInstagramLogin(channel) {
			continue
		}
		if w == nil {
			w = &watch{applied: channel.AccessToken}
		}
		if watches[channel.Name] = w; !r.Now().Before(w.next) {
			r.attend(ctx, channel, w)
		}
	}
	r.watches = watches
}

func (r *Refresher) attend(ctx context.Context, channel *resource.Channel, w *watch) {
	bounded, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	current, err := r.Client.load(bounded, channel)
	if err == nil && r.isDue(current) {
		if current, err = r.refresh(bounded, channel, current); err == nil {
			r.Log.Info("refreshed the access token", zap.String("channel", channel.Name))
			r.tell(ctx, channel, event.Alert{Resolved: true})
		} else if theirs, loadErr := r.Client.load(bounded, channel); loadErr == nil && !r.isDue(theirs) {
			current, err = theirs, nil // another replica was first
		}
	}
	switch {
	case err == nil:
		w.next, w.failingSince = current.refreshedAt.Add(refreshEvery), time.Time{}
	case ctx.Err() == nil:
		r.fail(ctx, channel, w, err)
	}
}

func (r *Refresher) isDue(t token) bool { return r.Now().Sub(t.refreshedAt) >= refreshEvery }

func (r *Refresher) refresh(ctx context.Context, channel *resource.Channel, current token) (token, error) {
	var answer struct {
		Token string `json:"access_token"`
	}
	// The token must go in the URL, which no error of the Graph client holds.
	query := url.Values{"grant_type": {"ig_refresh_token"}, "access_token": {current.value.Reveal()}}
	if err := r.Client.Instagram.Get(ctx, "/refresh_access_token?"+query.Encode(), current.value.Reveal(), &answer); err != nil {
		return token{}, err
	}
	if answer.Token == "" {
		return token{}, errors.New("the answer from Meta holds no token")
	}
	fresh := token{value: resource.NewSecret(answer.Token), refreshedAt: r.Now()}
	return fresh, r.Client.save(ctx, channel, fresh)
}

func (r *Refresher) fail(ctx context.Context, channel *resource.Channel, w *watch, cause error) {
	now := r.Now()
	if w.next = now.Add(retryEvery); w.failingSince.IsZero() {
		w.failingSince = now
	}
	log := r.Log.With(zap.String("channel", channel.Name), zap.Error(cause))
	var alarm string
	switch {
	case isBadToken(cause):
		alarm = "The access token is invalid or has expired, so it cannot be refreshed. Log in to Instagram again, and apply the channel with the new accessToken."
	case now.Sub(w.failingSince) >= alertAfter:
		alarm = "The access token could not be refreshed for two days, and lasts only 60 from its last refresh. The latest cause: " + cause.Error()
	default:
		log.Info("the access token was not refreshed, as is normal in its first 24 hours; trying again in an hour")
		return
	}
	log.Error("the access token cannot be refreshed")
	r.tell(ctx, channel, event.Alert{Message: alarm})
}

func (r *Refresher) tell(ctx context.Context, channel *resource.Channel, alert event.Alert) {
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	alert.Key, alert.Channel = "token-refresh/"+channel.Name, channel.Name
	if err := r.Publish(ctx, choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: r.Now().UTC()})); err != nil {
		r.Log.Warn("news of a token's refresh was not queued", zap.String("channel", channel.Name), zap.Error(err))
	}
}
