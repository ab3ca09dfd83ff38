package resource_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

const webhookYAML = `
kind: Webhook
name: crm
url: https://crm.example/in
events: [ticket.*]
secret: hunter2
`

func TestAWebhookWantsWhatItsPatternsCover(t *testing.T) {
	for pattern, want := range map[string]int{"*": 18, "notice.*": 5, "ticket.*": 10, "message.*": 3, "ticket.closed": 1, "ticket": 0, "tick*": 0, "*.closed": 0} {
		webhook := resource.Webhook{Events: []string{pattern}}
		if got := slices.DeleteFunc(resource.WebhookEvents(), func(e string) bool { return !webhook.Wants(e) }); len(got) != want {
			t.Errorf("%s covers %q, want %d", pattern, got, want)
		}
	}
}

func TestAFaultyWebhookOrAMissingQueueIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		edit(webhookYAML, "https://", "ftp://"):                                            "url: must be an address",
		edit(webhookYAML, "https://", "https://me:hunter2@"):                               "url: must hold no user or password",
		edit(webhookYAML, "ticket.*", "ticket.done"):                                       "the events are message.received",
		edit(webhookYAML, "hunter2", "whsec_hunter2"):                                      "secret: whsec_ must be followed by",
		edit(webhookYAML, "secret: hunter2", ""):                                           "secret: is required",
		webhookYAML + "restrictedQueues: [hr]":                                             "there is no Queue/hr",
		"{kind: Flow, name: f, start: a, blocks: {a: {type: humanAttendance, queue: hr}}}": "blocks.a.queue: there is no Queue/hr",
	} {
		docs, err := load("a.yaml", text)
		if err == nil {
			_, err = resource.Resolve(docs, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q, for:\n%s", err, want, text)
		}
	}
}
