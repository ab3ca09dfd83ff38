package inference

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/telemetry"
)

// alertInterval keeps a thousand failing turns from raising a thousand alerts.
const alertInterval = time.Minute

// alerts are those that this process has raised, with the time of the latest.
type alerts struct {
	sync.Mutex
	raised map[string]time.Time
}

// watchAccount tells people of a refused key or spent credit, and of its end.
func (s *Service) watchAccount(ctx context.Context, provider string, err error) {
	key := "llm-account/" + provider
	if llm.Is(err, llm.Account) {
		s.raise(ctx, key, fmt.Sprintf("The model provider %s refuses our calls: %v", cmp.Or(provider, "of FLOWAI_LLM_BASE_URL"), err))
	} else if err == nil {
		s.resolve(ctx, key)
	}
}

func (s *Service) raise(ctx context.Context, key, message string) {
	s.alerts.Lock()
	due := s.Now().Sub(s.alerts.raised[key]) >= alertInterval
	if due {
		s.alerts.raised[key] = s.Now()
	}
	s.alerts.Unlock()
	if due {
		s.announce(ctx, event.Alert{Key: key, Message: message})
	}
}

func (s *Service) resolve(ctx context.Context, key string) {
	s.alerts.Lock()
	_, raised := s.alerts.raised[key]
	delete(s.alerts.raised, key)
	s.alerts.Unlock()
	if raised {
		s.announce(ctx, event.Alert{Key: key, Resolved: true})
	}
}

func (s *Service) announce(ctx context.Context, alert event.Alert) {
	if err := s.Bus.Publish(ctx, choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: s.Now().UTC()})); err != nil {
		s.Log.Warn("an alert went unraised", telemetry.IDs(ctx), zap.String("alert", alert.Key), zap.Error(err))
	}
}
