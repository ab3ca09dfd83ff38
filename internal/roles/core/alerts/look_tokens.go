package alerts

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/store"
)

// Meta is asked about a token when it is applied, and then this often.
const (
	askEvery = 6 * time.Hour
	// doubtEvery is for a token that Meta refused, or said nothing of.
	doubtEvery = 10 * time.Minute
)

// tokenWatch finds the tokens that are about to expire, and those refused while their channel has nothing to send.
type tokenWatch struct {
	Watch
	byChannel map[string]*watchedToken
}

type watchedToken struct {
	applied resource.Secret
	// known is nil until Meta has answered.
	known *channels.Token
	askAt time.Time
}

func (w *tokenWatch) look(ctx context.Context, open openAlerts) (troubles []store.Alert, _ error) {
	w.ask(ctx)
	for name, watched := range w.byChannel {
		key := kindToken + "/" + name
		alert, isOpen := open[key]
		_, paused := open["paused/"+name]
		switch token := watched.known; {
		case token == nil:
			if isOpen {
				troubles = append(troubles, alert)
			}
		case token.Refused || !token.ExpiresAt.IsZero() && token.ExpiresAt.Before(w.Now()):
			if isOpen || !paused {
				troubles = append(troubles, store.Alert{Key: key, Channel: name, Params: map[string]string{"state": "refused"},
					Message: "Meta refuses the access token, so nothing can be sent. Apply the channel with a new accessToken."})
			}
		case token.ExpiresSoon(w.Now()):
			troubles = append(troubles, store.Alert{Key: key, Channel: name, Params: map[string]string{"expiresAt": token.ExpiresAt.Format(time.RFC3339)},
				Message: "The access token expires on " + token.ExpiresAt.Format("2006-01-02 at 15:04 UTC") + ", and nothing can be sent after that. " +
					"Apply the channel with a new accessToken; a system user's can be made never to expire."})
		}
	}
	return troubles, nil
}

func (w *tokenWatch) ask(ctx context.Context) {
	var asking sync.WaitGroup
	defer asking.Wait()
	byChannel := map[string]*watchedToken{}
	for _, channel := range w.Catalog.Channels() {
		if !channels.HasFixedToken(channel) {
			continue
		}
		watched := w.byChannel[channel.Name]
		if watched == nil || watched.applied != channel.AccessToken {
			watched = &watchedToken{applied: channel.AccessToken}
		}
		if byChannel[channel.Name] = watched; w.Now().Before(watched.askAt) {
			continue
		}
		asking.Go(func() {
			watched.askAt = w.Now().Add(doubtEvery)
			token, err := w.Read.Token(ctx, channel)
			if err != nil {
				w.Log.Info("Meta did not say when the access token expires", zap.String("channel", channel.Name), zap.Error(err))
				return
			}
			if watched.known = &token; !token.Refused {
				watched.askAt = w.Now().Add(askEvery)
			}
		})
	}
	w.byChannel = byChannel
}
