package sandbox

import (
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	tierField       = "whatsapp_business_manager_messaging_limit"
	codeTierReached = 131048
)

// tier is how many customers all numbers together may reach outside their windows in 24 hours.
type tier struct {
	mu sync.Mutex
	// limit is 0 if there is none.
	limit   int
	reached map[string]time.Time
}

// SetTier sets that limit. At first there is none.
func (s *Sandbox) SetTier(customers int) {
	s.tier.mu.Lock()
	defer s.tier.mu.Unlock()
	if s.tier.limit = customers; s.tier.reached == nil {
		s.tier.reached = map[string]time.Time{}
	}
}

func (t *tier) name() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.limit == 0 {
		return "TIER_UNLIMITED"
	}
	if thousands, round := strings.CutSuffix(strconv.Itoa(t.limit), "000"); round {
		return "TIER_" + thousands + "K"
	}
	return "TIER_" + strconv.Itoa(t.limit)
}

func (t *tier) admits(customer Customer, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.limit == 0 {
		return true
	}
	who := customer.waID() + customer.UserID
	if _, counted := t.reached[who]; !counted && len(t.reached) >= t.limit {
		maps.DeleteFunc(t.reached, func(_ string, at time.Time) bool { return now.Sub(at) >= window })
		if len(t.reached) >= t.limit {
			return false
		}
	}
	t.reached[who] = now
	return true
}
