package reports

import (
	"context"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/sheet"
)

// Charges counts the delivered messages that Meta has priced, by when they were sent.
type Charges struct {
	Billed Series `json:"billed"`
	Free   Series `json:"free"`
}

// CategoryCharges are those of one channel, in one of Meta's categories.
type CategoryCharges struct {
	Channel  string `json:"channel"`
	Category string `json:"category"`
	Charges
}

// BillingReport has all Charges, and their parts.
type BillingReport struct {
	Coverage
	Charges
	Items []CategoryCharges `json:"items"`
}

func (r Reports) billing(ctx context.Context, s scope, _ Range) (BillingReport, error) {
	billed, err := r.ledger(ctx, s, report.Billed)
	if err != nil {
		return BillingReport{}, err
	}
	free, err := r.ledger(ctx, s, report.Free)
	of := func(key report.Key) Charges {
		return Charges{billed.sum(key.Name, key.Detail), free.sum(key.Name, key.Detail)}
	}
	out := BillingReport{s.Coverage, of(report.Key{}), []CategoryCharges{}}
	for _, key := range keysOf(billed, free) {
		out.Items = append(out.Items, CategoryCharges{key.Name, key.Detail, of(key)})
	}
	return out, err
}

func (BillingReport) header() []string {
	return []string{"period", "channel", "category", "billed", "free"}
}

func (c CategoryCharges) line() line {
	return line{[]any{c.Channel, c.Category}, []Series{c.Billed, c.Free}}
}

func (b BillingReport) write(out *sheet.Writer) error { return writeLines(out, b.Periods, b.Items) }
