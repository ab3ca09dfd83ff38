package instagram

import (
	"sync"
	"time"
)

// rate is a limit on one kind of send, for each account.
type rate struct {
	calls  int
	period time.Duration
}

func rateOf(message Message) rate {
	switch {
	case message.CommentID != "":
		return rate{750, time.Hour}
	case message.Type == "audio" || message.Type == "video":
		return rate{10, time.Second}
	}
	return rate{300, time.Second} // the higher of Meta's two figures
}

type rateLedger struct {
	mu    sync.Mutex
	sends map[accountRate][]time.Time // those within the period, oldest first
}

type accountRate struct {
	account string
	rate
}

func (l *rateLedger) admit(account Account, message Message) *refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	limit := accountRate{account.ID, rateOf(message)}
	sends := l.sends[limit]
	for len(sends) > 0 && message.At.Sub(sends[0]) >= limit.period {
		sends = sends[1:]
	}
	if len(sends) >= limit.calls {
		return refuse(codeRate, subcodeRate, "Calls to this api have exceeded the rate limit")
	}
	if l.sends == nil {
		l.sends = map[accountRate][]time.Time{}
	}
	l.sends[limit] = append(sends, message.At)
	return nil
}
