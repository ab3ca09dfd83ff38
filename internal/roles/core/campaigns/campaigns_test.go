package campaigns

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func TestQuietHoursAreThoseUnderWayOrTheNext(t *testing.T) {
	for _, c := range []struct{ zone, from, to, now, want string }{
		{"", "21:00", "08:00", "2027-03-01T23:59:00Z", "03-02 00:00 to 03-02 11:00"},
		{"", "21:00", "08:00", "2027-03-02T10:59:00Z", "03-02 00:00 to 03-02 11:00"},
		{"", "21:00", "08:00", "2027-03-02T11:00:00Z", "03-03 00:00 to 03-03 11:00"},
		{"UTC", "12:00", "13:00", "2027-03-02T14:00:00Z", "03-03 12:00 to 03-03 13:00"},
		// The clocks go forward that night.
		{"America/New_York", "21:00", "08:00", "2027-03-14T05:00:00Z", "03-14 02:00 to 03-14 12:00"},
	} {
		now, _ := time.Parse(time.RFC3339, c.now)
		from, to := CampaignSpec{Timezone: c.zone, QuietHours: &QuietHours{c.from, c.to}}.quiet(now)
		if got := from.UTC().Format("01-02 15:04") + " to " + to.UTC().Format("01-02 15:04"); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestTiersAreReadByTheirNames(t *testing.T) {
	for name, want := range map[string]int{"TIER_250": 250, "TIER_2K": 2000, "TIER_100K": 100_000, "TIER_UNLIMITED": 0, "": 0} {
		if got := recipientsIn(name); got != want {
			t.Errorf("%q is %d, not %d", name, got, want)
		}
	}
}

func TestARowFillsEveryPartAndIsNeverEvaluated(t *testing.T) {
	f, problems := compile(CampaignSpec{Parameters: CampaignParameters{
		HeaderMedia: "{{ row.boleto }}", Body: []string{"{{ row.nome }}", `{{ row["data de corte"] }}`}, Buttons: []string{"sim:{{ row.id }}", "{{ row.id }}"},
	}}, store.Template{Name: "bill", Language: "pt_BR", Components: `[{"type": "HEADER", "format": "DOCUMENT"}, {"type": "BODY", "text": "Oi {{who}}, até {{day}}."},
		{"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Sim"}, {"type": "URL", "text": "Ver", "url": "https://shop.example/{{1}}"}]}]`})
	if len(problems) > 0 || f.missing() != "" {
		t.Fatal(problems, f.missing())
	}
	row := flow.Values{"boleto": "https://shop.example/7.pdf", "nome": "{{ 1 + 1 }}\n\t     {{day}}", "data de corte": "5/3", "id": "7"}
	got, err := f.fill(row, flow.Env{})
	want := letter{text: "Oi {{ 1 + 1 }} {{day}}, até 5/3.", values: message.Template{
		Name: "bill", Language: "pt_BR", HeaderMedia: &message.Media{Kind: "document", URL: "https://shop.example/7.pdf", Filename: "7.pdf"},
		Body:    []message.Parameter{{Name: "who", Text: "{{ 1 + 1 }} {{day}}"}, {Name: "day", Text: "5/3"}},
		Buttons: []message.TemplateButton{{Payload: "sim:7"}, {URL: "7"}},
	}}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(letter{})); diff != "" || err != nil {
		t.Fatal(diff, err)
	}
	for _, c := range [][3]string{{"nome", " \n", "needs a value for {{who}}"}, {"boleto", "7.pdf", "needs a web address"}} {
		row[c[0]] = c[1]
		if _, err := f.fill(row, flow.Env{}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q as %s: %v", c[1], c[0], err)
		}
	}
}

func TestStatusesInAnyOrderLeaveARecipientRight(t *testing.T) {
	failed := func(code int, reason string) event.Status {
		return event.Status{Status: message.Failed, Failure: &message.Failure{Code: code, Reason: reason}}
	}
	accepted, read := event.Status{Status: message.Accepted}, event.Status{Status: message.Read}
	for want, statuses := range map[string][]event.Status{
		"running read":               {read, accepted, failed(131026, "")},
		"running failed 131026":      {failed(131026, ""), accepted},
		"running failed unconfirmed": {failed(0, "never confirmed by Meta")},
		"running pending":            {failed(0, message.NotSent+"it expired"), failed(0, message.NotSent+"it expired")},
		"paused pending":             {accepted, failed(132015, "paused"), accepted},
		"running queued":             {{MessageID: "c-1-1", Status: message.Read}},
	} {
		c, r := store.Campaign{Status: store.CampaignRunning}, store.Recipient{ID: "c-1", Attempts: 2, Status: store.RecipientQueued}
		for _, s := range statuses {
			if s.MessageID == "" {
				s.MessageID = "c-1-2"
			}
			advance(&c, &r, s)
		}
		if got := strings.TrimSpace(c.Status + " " + string(r.Status) + " " + r.Cause); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
