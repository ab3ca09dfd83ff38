package sandbox

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func buttonContent(parts string, buttons ...Button) string {
	var items []string
	for _, b := range buttons {
		items = append(items, fmt.Sprintf(`{"type":"reply","reply":{"id":%q,"title":%q}}`, b.ID, b.Title))
	}
	return fmt.Sprintf(`"type":"interactive","interactive":{"type":"button",%s,"action":{"buttons":[%s]}}`, parts, strings.Join(items, ","))
}

func TestSendIsHeldToTheContract(t *testing.T) {
	long := func(n int) string { return strings.Repeat("ç", n) }
	hello, body, yes := textContent("hello"), `"body":{"text":"pick"}`, Button{ID: "y", Title: "Yes"}
	buttons := func(parts string, all ...Button) string { return envelope(toAna, buttonContent(parts, all...)) }
	tests := map[string]struct {
		body string
		code int // 0: accepted
	}{
		"longest text":         {envelope(toAna, textContent(long(4096))), 0},
		"text too long":        {envelope(toAna, textContent(long(4097))), codeInvalidValue},
		"blank text":           {envelope(toAna, textContent(" ")), codeMissingParameter},
		"user id":              {envelope(`"recipient":"BR.77"`, hello), 0},
		"to wins":              {envelope(toAna, `"recipient":"BR.1"`, hello), 0},
		"no ninth digit":       {envelope(`"to":"+551188887777"`, hello), 0},
		"no plus":              {envelope(`"to":"5511988887777"`, hello), codeInvalidValue},
		"user id in to":        {envelope(`"to":"BR.77"`, hello), codeInvalidValue},
		"phone in recipient":   {envelope(`"recipient":"+5511988887777"`, hello), codeInvalidValue},
		"nobody":               {envelope(hello), codeMissingParameter},
		"a stranger":           {envelope(`"to":"+5511900000000"`, hello), codeWindowClosed},
		"long callback data":   {envelope(toAna, hello, `"biz_opaque_callback_data":"`+long(513)+`"`), codeInvalidValue},
		"no product":           {"{" + toAna + "," + hello + "}", codeInvalidParameter},
		"unknown field":        {envelope(toAna, hello, `"colour":1`), codeInvalidParameter},
		"type without content": {envelope(toAna, `"type":"text"`), codeInvalidParameter},
		"trailing bytes":       {envelope(toAna, hello) + "}", codeInvalidParameter},
		"buttons at the limit": {buttons(`"body":{"text":"`+long(1024)+`"}`, Button{ID: long(256), Title: long(20)}, yes, Button{ID: "n", Title: "No"}), 0},
		"long button body":     {buttons(`"body":{"text":"`+long(1025)+`"}`, yes), codeInvalidValue},
		"long header":          {buttons(body+`,"header":{"type":"text","text":"`+long(61)+`"}`, yes), codeInvalidValue},
		"long footer":          {buttons(body+`,"footer":{"text":"`+long(61)+`"}`, yes), codeInvalidValue},
		"no buttons":           {buttons(body), codeInvalidValue},
		"four buttons":         {buttons(body, yes, Button{ID: "a", Title: "A"}, Button{ID: "b", Title: "B"}, Button{ID: "c", Title: "C"}), codeInvalidValue},
		"long title":           {buttons(body, Button{ID: "y", Title: long(21)}), codeInvalidValue},
		"long id":              {buttons(body, Button{ID: long(257), Title: "Yes"}), codeInvalidValue},
		"same id":              {buttons(body, yes, Button{ID: "y", Title: "No"}), codeInvalidValue},
		"same title":           {buttons(body, yes, Button{ID: "n", Title: "Yes"}), codeInvalidValue},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			status, received := http.StatusOK, 1
			if test.code != 0 {
				status, received = http.StatusBadRequest, 0
			}
			got := f.call(sendPath, "token", test.body)
			if got.status != status || got.Error.Code != test.code || len(f.ana.Received()) != received || f.Calls() != 1 {
				t.Errorf("got %+v, %d received, %d calls", got, len(f.ana.Received()), f.Calls())
			}
		})
	}
}

func TestSendNeedsTheNumbersOwnTokenAndWindow(t *testing.T) {
	f := newFixture(t)
	for _, test := range []struct {
		path, token  string
		status, code int
	}{
		{sendPath, "token2", http.StatusUnauthorized, codeBadToken},
		{"/v26.0/9/messages", "token", http.StatusBadRequest, codeInvalidParameter},
		{"/latest/1001/messages", "token", http.StatusBadRequest, codeInvalidParameter},
		{"/1001/messages", "token", http.StatusBadRequest, codeInvalidParameter},
		{"/v26.0/1002/messages", "token2", http.StatusBadRequest, codeWindowClosed},
	} {
		if got := f.call(test.path, test.token, envelope(toAna, textContent("x"))); got.status != test.status || got.Error.Code != test.code {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestAnAcceptedSendArrivesAndIsFollowedByStatuses(t *testing.T) {
	f := newFixture(t)
	parts := `"header":{"type":"text","text":"Menu"},"body":{"text":"Pick"},"footer":{"text":"Shop"}`
	got := f.call(sendPath, "token", envelope(`"to":"+551188887777"`, buttonContent(parts, Button{ID: "y", Title: "Yes"}), `"biz_opaque_callback_data":"m1"`))
	if len(got.Messages) != 1 || got.Contacts[0]["wa_id"] != "5511988887777" {
		t.Fatalf("got %+v", got)
	}
	want := []Message{{
		ID: got.Messages[0].ID, Channel: "main", Type: "button", To: "+551188887777", Header: "Menu", Text: "Pick", Footer: "Shop",
		Buttons: []Button{{ID: "y", Title: "Yes"}}, CallbackData: "m1", At: f.options.Now(),
	}}
	if diff := cmp.Diff(want, f.ana.Received()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	f.awaitStatuses("m1", "sent", "delivered", "read")
}

func TestTheWindowRunsFromTheCustomersLatestMessage(t *testing.T) {
	f := newFixture(t)
	start := f.options.Now()
	f.elapsed.Store(int64(window - time.Second))
	if got := f.sendText("in time"); got.status != http.StatusOK {
		t.Errorf("inside the window: %+v", got)
	}
	f.elapsed.Store(int64(window))
	if _, err := f.ana.Send(t.Context(), Inbound{At: start, Object: Text("stale").Object}); err != nil {
		t.Fatal(err)
	}
	if got := f.sendText("late"); got.Error.Code != codeWindowClosed {
		t.Errorf("after the window: %+v", got)
	}
	f.openWindow(f.ana)
	if got := f.sendText("again"); got.status != http.StatusOK {
		t.Errorf("after a new message: %+v", got)
	}
}

func TestTheOldestMessagesAndCustomersAreForgotten(t *testing.T) {
	f := newFixture(t, func(_ *fixture, o *Options) { o.Keep = 2 })
	f.failNext.Store(1 << 30) // a full queue of statuses must not hold up sends
	for i := range 2 * statusWorkers {
		f.sendText(fmt.Sprint(i))
	}
	if got := textsOf(f.ana.Received()); got != "30 31" {
		t.Errorf("remembered: %q", got)
	}
	if got, next, _ := f.history.after(Number{PhoneNumberID: "1001"}, f.ana.customer, 31); textsOf(got) != "31" || next != 32 {
		t.Errorf("past cursor 31: %q, next %d", textsOf(got), next)
	}
	for i := range 5 {
		f.openWindow(f.Chat("main", Customer{UserID: fmt.Sprint("BR.", i)}))
	}
	if got := len(f.history.byAddress); got != 2 {
		t.Errorf("%d addresses are remembered", got)
	}
}
