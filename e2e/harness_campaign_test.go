//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/sandbox"
)

var promo = sandbox.RegisteredTemplate{Name: "promo", Language: "pt_BR", Category: "MARKETING", Components: []byte(
	`[{"type": "BODY", "text": "Oi {{1}}, temos novidades."}, {"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Quero"}]}]`)}

const byName = `"parameters": {"body": ["{{ row.nome }}"]}`

func greeting(name string) string { return "Oi " + name + ", temos novidades." }

func (w *world) addPromo() {
	w.t.Helper()
	w.meta.RegisterTemplate(w.shopNumber().WabaID, promo)
	decode[struct{}](w, w.api(http.MethodPost, shopTemplates+"/sync"))
}

// customerList is a CSV file of the shop's customers from first up to, but without, end.
func customerList(first, end int) string {
	var list strings.Builder
	list.WriteString("Nome;Telefone\n")
	for n := first; n < end; n++ {
		fmt.Fprintf(&list, "Cliente %d;55119%08d\n", n, 70000000+n)
	}
	return list.String()
}

type campaign struct {
	w    *world
	path string
}

type apiCampaign struct {
	ID, Status, Cause, Reason string
	Import                    *struct{ Rows, Percent int }
	Funnel                    funnel
	Failures                  []struct {
		Status, Cause string
		Count         int
		Retryable     bool
	}
}

type funnel struct{ Total, Pending, Queued, Skipped, Failed, Sent, Delivered, Read, Replied int }

// campaignSettings sends promo from the shop. more is further fields.
func campaignSettings(more string) string {
	return `{"name": "Dezembro", "channel": "shop", "template": "promo", "language": "pt_BR", ` + more + `}`
}

// draft creates a campaign, and imports a list unless that is empty.
func (w *world) draft(more, list string) campaign {
	w.t.Helper()
	a := w.apiSend(http.MethodPost, "/campaigns", campaignSettings(more))
	equal(w.t, "the status of "+a.body, a.status, http.StatusCreated)
	var created apiCampaign
	w.must(json.Unmarshal([]byte(a.body), &created))
	c := campaign{w, "/campaigns/" + created.ID}
	if list != "" {
		decode[struct{}](w, c.upload(list))
	}
	return c
}

func (c campaign) upload(list string) answer {
	c.w.t.Helper()
	return c.w.serving("core")[0].request(http.MethodPost, "/api/v1"+c.path+"/recipients", strings.NewReader(list),
		"Authorization", "Bearer "+c.w.apiKey(), "Content-Type", "text/csv")
}

func (c campaign) try(action string) answer {
	c.w.t.Helper()
	return c.w.api(http.MethodPost, c.path+"/"+action)
}

func (c campaign) do(action string) campaign {
	c.w.t.Helper()
	decode[struct{}](c.w, c.try(action))
	return c
}

func (c campaign) change(more string) {
	c.w.t.Helper()
	decode[struct{}](c.w, c.w.apiSend(http.MethodPut, c.path, campaignSettings(more)))
}

func (c campaign) read() apiCampaign {
	c.w.t.Helper()
	return decode[apiCampaign](c.w, c.w.api(http.MethodGet, c.path))
}

// expect waits for a status, followed by its cause if there is one, and a funnel.
func (c campaign) expect(standing string, want funnel) (now apiCampaign) {
	c.w.t.Helper()
	converge(c.w, "the campaign", []string{standing, fmt.Sprintf("%+v", want)}, func() []string {
		now = c.read()
		return []string{strings.TrimSpace(now.Status + " " + now.Cause), fmt.Sprintf("%+v", now.Funnel)}
	})
	return now
}

// allRead is the funnel of a campaign that has gone well for some, and not yet for the rest.
func allRead(sent, pending int) funnel {
	return funnel{Total: sent + pending, Pending: pending, Sent: sent, Delivered: sent, Read: sent}
}

// expectGreetedOnce checks the customers of a customerList.
func (w *world) expectGreetedOnce(first, end int) {
	w.t.Helper()
	for n := first; n < end; n++ {
		equal(w.t, fmt.Sprint("what customer ", n, " got"), w.customer(n).texts(), []string{greeting(fmt.Sprint("Cliente ", n))})
	}
}
