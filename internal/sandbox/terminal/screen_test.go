package terminal

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestEveryTypeIsShownAndOptionsAreNumberedOn(t *testing.T) {
	var out strings.Builder
	s, now := &screen{out: &out}, time.Unix(1_800_000_000, 0)
	row := sandbox.Button{ID: "9", Title: "Nine", Description: "Dr. Lia"}
	for _, m := range []sandbox.Message{
		{Text: "Old", Buttons: []sandbox.Button{{Title: "Gone"}}, At: now.Add(-time.Minute)},
		{Text: "Signed", Media: &sandbox.Media{Kind: "document", URL: "https://example.com/d", Filename: "d.pdf"}},
		{Location: &sandbox.Location{Latitude: -23.5, Longitude: -46.6, Name: "Shop"}},
		{Text: "Pay", Label: "Open", URL: "https://example.com"},
		{Text: "Fill", Label: "Go", Form: &sandbox.Form{FlowID: "7"}},
		{Template: &sandbox.Template{Name: "due", Language: "en", Parameters: []string{"Ana", "9h"}}, Buttons: []sandbox.Button{{Title: "ok"}}, At: now},
		{ID: "m", Type: "list", Text: "When?", Label: "Hours", Buttons: []sandbox.Button{row}, At: now},
	} {
		s.show(m)
	}
	const want = `bot> Old
     [1] Gone
bot> (document) d.pdf https://example.com/d
     Signed
bot> (location) -23.5, -46.6
     Shop
bot> Pay
     (link) Open: https://example.com
bot> Fill
     (form 7) Go
bot> (template due, en) Ana | 9h
     [1] ok
bot> When?
     (list) Hours
     [2] Nine — Dr. Lia
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(sandbox.Utterance{Button: &row, ReplyTo: "m", ReplyToType: "list"}, s.interpret("2")); diff != "" {
		t.Errorf("the pick (-want +got):\n%s", diff)
	}
}
