//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

type listedAlert struct{ ID, Key, Channel, Message string }

// expectOpenAlerts waits until the API lists exactly these keys, and returns their alerts in the order of the keys.
func (w *world) expectOpenAlerts(keys ...string) (alerts []listedAlert) {
	w.t.Helper()
	converge(w, "the open alerts", slices.Sorted(slices.Values(keys)), func() (got []string) {
		alerts = list[listedAlert](w, "/alerts")
		slices.SortFunc(alerts, func(a, b listedAlert) int { return strings.Compare(a.Key, b.Key) })
		for _, alert := range alerts {
			got = append(got, alert.Key)
		}
		return got
	})
	return alerts
}

// expectFailures waits until the API shows exactly these failed messages, each as its code and the start of its reason.
func (c customer) expectFailures(want ...string) {
	c.w.t.Helper()
	c.w.eventually("the chat with "+c.phone, func() bool { return len(c.rows()) > 0 })
	converge(c.w, "the failures of "+c.phone, want, func() (got []string) {
		for _, m := range c.messages() {
			if m.Status != "failed" {
				continue
			}
			failure := fmt.Sprint(m.Failure.Code, " ", m.Failure.Reason)
			if len(got) < len(want) && strings.HasPrefix(failure, want[len(got)]) {
				failure = want[len(got)]
			}
			got = append(got, failure)
		}
		return got
	})
}

// enter starts a block of the flow "bot" for the customer, as a business's own system would.
func (c customer) enter(block string) {
	c.w.t.Helper()
	c.w.submit("/sessions", fmt.Sprintf(`{"channel": %q, "phone": %q, "flow": "bot", "block": %q}`, c.channel, c.phone, block))
}

// storeFile uploads a file through the API, and returns its id.
func (w *world) storeFile(name, mimeType, content string) string {
	w.t.Helper()
	a := w.serving("core")[0].request(http.MethodPost, "/api/v1/files?name="+name, strings.NewReader(content),
		"Authorization", "Bearer "+w.apiKey(), "Content-Type", mimeType)
	equal(w.t, "the status of an upload", a.status, http.StatusCreated)
	return strings.TrimPrefix(a.header.Get("Location"), "/api/v1/files/")
}
