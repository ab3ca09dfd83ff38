package sandbox

import (
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/testserver"
)

func TestAMessageInTransitIsOvertaken(t *testing.T) {
	f := newFixture(t)
	f.OnSend(func(m Message) Fault {
		return Fault{Transit: map[string]time.Duration{"stuck": time.Hour, "slow": time.Millisecond}[m.Text]}
	})
	f.sendText("stuck")
	f.sendText("slow")
	f.awaitStatuses("stuck", "sent")
	testserver.Eventually(t, "the later message alone", func() bool { return textsOf(f.ana.Received()) == "slow" })
}

func TestAMarketingTemplateFailsAfterAStopUntilAResume(t *testing.T) {
	f := newFixture(t)
	body := []byte(`[{"type":"BODY","text":"Hello"}]`)
	f.RegisterTemplate("2001", RegisteredTemplate{Name: "offer", Language: "en", Category: "MARKETING", Components: body})
	f.RegisterTemplate("2001", RegisteredTemplate{Name: "receipt", Language: "en", Components: body})
	for _, c := range []struct{ choice, template, want string }{
		{"stop", "offer", "failed"}, {"stop", "receipt", "sent delivered read"}, {"resume", "offer", "sent delivered read"},
	} {
		if err := f.ana.ChooseMarketing(t.Context(), c.choice); err != nil {
			t.Fatal(err)
		}
		label := c.choice + c.template
		f.call(sendPath, "token", envelope(toAna, `"biz_opaque_callback_data":"`+label+`"`,
			`"type":"template","template":{"name":"`+c.template+`","language":{"code":"en"}}`))
		f.awaitStatuses(label, strings.Fields(c.want)...)
	}
	if got := len(f.ana.Received()); got != 2 {
		t.Errorf("the customer has %d messages, want 2", got)
	}
}

func TestNeitherAnEchoNorAFormerNumberHasAWindow(t *testing.T) {
	f := newFixture(t)
	if _, err := f.Chat("main", Customer{Phone: "5511977776666"}).Echo(t.Context(), Text("hello")); err != nil {
		t.Fatal(err)
	}
	if _, err := f.ana.ChangeNumber(t.Context(), "5511955554444"); err != nil {
		t.Fatal(err)
	}
	for phone, want := range map[string]int{"5511977776666": codeWindowClosed, "5511988887777": codeWindowClosed, "5511955554444": 0} {
		if got := f.call(sendPath, "token", envelope(`"to":"+`+phone+`"`, textContent("hi"))).Error.Code; got != want {
			t.Errorf("%s: got code %d, want %d", phone, got, want)
		}
	}
}
