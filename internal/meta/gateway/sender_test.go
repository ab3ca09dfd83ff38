package gateway

import (
	"testing"
	"time"
)

var noon = time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)

func TestDoubtCountsOnlyTimeWithTheWebhookUp(t *testing.T) {
	const s, long = time.Second, time.Hour
	for name, c := range map[string]struct {
		made                      int
		doubted, started, healthy time.Duration // ago
		want                      time.Duration
	}{
		"just now":               {1, 0, long, long, 10 * s},
		"halfway":                {1, 4 * s, long, long, 6 * s},
		"long enough":            {1, 10 * s, long, long, 0},
		"but only just started":  {1, long, 3 * s, long, 7 * s},
		"but Redis was away":     {1, long, long, 1 * s, 9 * s},
		"after repeated doubts":  {3, 0, long, long, 20 * s},
		"after very many doubts": {50, 0, long, long, 60 * s},
	} {
		sender := &Sender{
			started: noon.Add(-c.started), ResendAfter: 10 * s,
			HealthySince: func() time.Time { return noon.Add(-c.healthy) }, Now: func() time.Time { return noon },
		}
		outcome, waiting := sender.awaitWord(Tries{Made: c.made, InDoubt: true, DoubtSince: noon.Add(-c.doubted)})
		if outcome.Wait != c.want || waiting != (c.want > 0) {
			t.Errorf("%s: got %v, %v", name, outcome.Wait, waiting)
		}
	}
}
