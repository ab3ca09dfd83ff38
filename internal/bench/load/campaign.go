package load

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/sandbox"
)

const (
	// recipientsPerSecond is a little under the rate of the campaign's number.
	recipientsPerSecond = 4
	maxRecipients       = 5000
)

func (p Plan) recipients() int {
	if p.Workload != Mixed {
		return 0
	}
	return min(1+int(p.Duration.Seconds()*recipientsPerSecond), maxRecipients)
}

// Prepare does what comes before the day: it starts the campaign, if there is one. apiKey is an admin's.
func (d *Day) Prepare(ctx context.Context, apiKey string) error {
	recipients := d.people[d.plan.Customers:]
	if len(recipients) == 0 {
		return nil
	}
	d.Meta.whatsApp.RegisterTemplate(wabaID, sandbox.RegisteredTemplate{
		Name: "offer", Language: "en", Category: "MARKETING", Components: []byte(`[{"type": "BODY", "text": "offer {{1}} today"}]`),
	})
	var list strings.Builder
	list.WriteString("label,phone\n")
	for _, c := range recipients {
		fmt.Fprintf(&list, "%s,+%s\n", audit.Label{Customer: c.N}, c.Address)
		c.log.note(audit.Event{Kind: audit.Listed})
	}
	post := func(path, body string, answer any, headers ...string) error {
		return d.api.attempt(ctx, toAPI(apiKey, http.MethodPost, path, body, headers...), answer)
	}
	if err := post("/channels/"+newsChannel+"/templates/sync", "", nil); err != nil {
		return err
	}
	var campaign struct{ ID string }
	const settings = `{"name": "Bench", "channel": "news", "template": "offer", "language": "en", "parameters": {"body": ["{{ row.label }}"]}}`
	if err := post("/campaigns", settings, &campaign); err != nil {
		return err
	}
	if err := post("/campaigns/"+campaign.ID+"/recipients", list.String(), nil, "Content-Type", "text/csv"); err != nil {
		return err
	}
	return post("/campaigns/"+campaign.ID+"/start", "", nil)
}

// awaitCampaign returns when all have the offer, or the next in the list has waited in vain.
func (d *Day) awaitCampaign(ctx context.Context) {
	for _, c := range d.people[d.plan.Customers:] {
		if !c.await(ctx, func() bool { return c.offered }) {
			return
		}
	}
}
