package choreo

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ledgerLifetime is how long a ledger outlasts its last hold.
const ledgerLifetime = 48 * time.Hour

// Budget is a limit that all replicas share.
type Budget struct {
	Name  string `json:"name"`
	Limit int64  `json:"limit"`
}

// Hold sets an amount aside in each of some budgets, before it is known what will be spent.
type Hold struct {
	// Ledger names the period, such as a day, in which the budgets count.
	Ledger  string   `json:"ledger"`
	ID      string   `json:"id"`
	Amount  int64    `json:"amount"`
	Budgets []Budget `json:"budgets"`
}

type ledgerRequest struct {
	common
	Hold
	KeepFor int64       `json:"keepFor"`
	Record  *wireOutput `json:"record,omitempty"`
}

// Reserve makes a hold in all of its budgets, or else in none, and names the
// first that has no room. A hold that is never settled counts as spent. It waits out a Redis outage.
func (b *Bus) Reserve(ctx context.Context, hold Hold) (exhausted string, err error) {
	if len(hold.Budgets) == 0 {
		return "", errors.New("a hold needs a budget")
	}
	return b.book(ctx, ledgerRequest{Hold: hold})
}

// Settle replaces a hold by what was spent and, in the same step, adds a record
// of that to its stream under the hold's id, unless it is the zero Output. It acts once, and waits out a Redis outage.
func (b *Bus) Settle(ctx context.Context, hold Hold, spent int64, record Output) error {
	wire, err := record.encode(hold.ID)
	if err != nil {
		return err
	}
	hold.Amount, wire.Trace = spent, b.trace(ctx)
	_, err = b.book(ctx, ledgerRequest{Hold: hold, Record: &wire})
	return err
}

func (b *Bus) book(ctx context.Context, request ledgerRequest) (string, error) {
	request.common, request.KeepFor = b.common(), ledgerLifetime.Milliseconds()
	for failures := 0; ; failures++ {
		reply, err := b.call(ctx, b.scripts.ledger, request)
		if err == nil {
			return fmt.Sprint(reply), nil
		}
		if sleep(ctx, Backoff(firstOutageDelay, maxOutageDelay, failures)); ctx.Err() != nil {
			return "", interrupted{err}
		}
	}
}
