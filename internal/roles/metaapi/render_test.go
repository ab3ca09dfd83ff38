package metaapi

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
)

const anasPhone, anasMessage = "5511988887777", "wamid.ana"

// withSandbox returns a gateway, and a customer who has just written to its number.
func withSandbox(t *testing.T) (*Gateway, *sandbox.Chat) {
	t.Helper()
	box := sandbox.New(sandbox.Options{
		Numbers:  func() []sandbox.Number { return []sandbox.Number{{PhoneNumberID: "1", AccessToken: "token"}} },
		Webhooks: func() []string { return nil },
	})
	box.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{NoStatuses: true} })
	server := httptest.NewServer(box)
	t.Cleanup(server.Close)
	t.Cleanup(box.Close)
	ana := box.Chat("", sandbox.Customer{Phone: anasPhone})
	if _, err := ana.Compose(sandbox.Inbound{ID: anasMessage, Object: sandbox.Text("hi").Object}); err != nil {
		t.Fatal(err)
	}
	return &Gateway{Graph: meta.NewGraph(server.URL)}, ana
}

func TestEveryKindOfContentReachesTheCustomer(t *testing.T) {
	type content = message.Content
	const url = "https://example.com/f"
	media := func(kind string) *message.Media { return &message.Media{Kind: kind, URL: url, Filename: "a.pdf"} }
	image := &sandbox.Media{Kind: "image", URL: url}
	for name, c := range map[string]struct {
		content content
		want    sandbox.Message
	}{
		"text":     {content{Text: "hi"}, sandbox.Message{Type: "text", Text: "hi"}},
		"image":    {content{Text: "look", Media: media("image")}, sandbox.Message{Type: "image", Text: "look", Media: image}},
		"video":    {content{Media: media("video")}, sandbox.Message{Type: "video", Media: &sandbox.Media{Kind: "video", URL: url}}},
		"audio":    {content{Media: media("audio")}, sandbox.Message{Type: "audio", Media: &sandbox.Media{Kind: "audio", URL: url}}},
		"sticker":  {content{Media: media("sticker")}, sandbox.Message{Type: "sticker", Media: &sandbox.Media{Kind: "sticker", URL: url}}},
		"document": {content{Media: media("document")}, sandbox.Message{Type: "document", Media: &sandbox.Media{Kind: "document", URL: url, Filename: "a.pdf"}}},
		"buttons": {
			content{Text: "?", Media: media("image"), Buttons: []message.Button{{ID: "y", Title: "Yes"}}},
			sandbox.Message{Type: "button", Text: "?", Media: image, Buttons: []sandbox.Button{{ID: "y", Title: "Yes"}}},
		},
		"list": {
			content{Text: "?", ListLabel: "Hours", Buttons: []message.Button{{ID: "9", Title: "Nine", Description: "Dr. Lia"}}},
			sandbox.Message{Type: "list", Text: "?", Label: "Hours", Buttons: []sandbox.Button{{ID: "9", Title: "Nine", Description: "Dr. Lia"}}},
		},
		"link": {
			content{Text: "Pay", Media: media("image"), Link: &message.Link{URL: url, Title: "Open"}},
			sandbox.Message{Type: "cta_url", Text: "Pay", Media: image, Label: "Open", URL: url},
		},
		"location": {
			content{Location: &message.Location{Longitude: -46.6, Name: "Shop"}},
			sandbox.Message{Type: "location", Location: &sandbox.Location{Longitude: -46.6, Name: "Shop"}},
		},
		"template": {
			content{Template: &message.Template{
				Name: "due", Language: "pt_BR", HeaderMedia: media("image"), Body: []message.Parameter{{Name: "who", Text: "Ana\n\tLima"}},
				Buttons: []message.TemplateButton{{Payload: "ok"}, {}, {URL: "42"}},
			}},
			sandbox.Message{
				Type: "template", Media: image, Buttons: []sandbox.Button{{ID: "ok", Title: "ok"}},
				Template: &sandbox.Template{Name: "due", Language: "pt_BR", Parameters: []string{"who=Ana Lima", "42"}},
			},
		},
		"form at a screen": {
			content{Text: "Fill", Form: &message.Form{FlowID: "7", Button: "Go", Token: "t", Screen: "A", Data: map[string]any{"n": "1"}}},
			sandbox.Message{Type: "flow", Text: "Fill", Label: "Go", Form: &sandbox.Form{FlowID: "7", Token: "t", Screen: "A", Data: map[string]any{"n": "1"}}},
		},
		"preview":  {content{Text: url, Preview: true}, sandbox.Message{Type: "text", Text: url, Preview: true}},
		"quote":    {content{Text: "this", Quote: anasMessage}, sandbox.Message{Type: "text", Text: "this", Quote: anasMessage}},
		"reaction": {content{Reaction: "👍", Quote: anasMessage}, sandbox.Message{Type: "reaction", Text: "👍", Quote: anasMessage}},
		"voice note": {
			content{Media: &message.Media{Kind: "audio", URL: url, Voice: true}},
			sandbox.Message{Type: "audio", Media: &sandbox.Media{Kind: "audio", URL: url, Voice: true}},
		},
		"header and footer": {
			content{Header: "H", Text: "?", Footer: "F", Buttons: []message.Button{{ID: "y", Title: "Yes"}}},
			sandbox.Message{Type: "button", Header: "H", Text: "?", Footer: "F", Buttons: []sandbox.Button{{ID: "y", Title: "Yes"}}},
		},
		"contacts": {
			content{Contacts: []message.ContactCard{{Name: "Lia Prado", Phone: "+55 11 5550-0120"}, {Name: "Caio", Email: "c@example.com"}}},
			sandbox.Message{Type: "contacts", Contacts: []sandbox.ContactCard{
				{Name: "Lia Prado", Phones: []string{"+55 11 5550-0120"}}, {Name: "Caio", Emails: []string{"c@example.com"}},
			}},
		},
		"bare Pix code": {content{Pix: &message.Pix{Code: "000201"}}, sandbox.Message{Type: "text", Text: "000201"}},
		"Pix payment": {
			content{Text: "Pay", Pix: &message.Pix{Code: "000201", Order: &message.Order{Item: "Cake", Cents: 5000, Merchant: "Shop", Key: "a@example.com", KeyType: "EMAIL"}}},
			sandbox.Message{Type: "order_details", Text: "Pay", Payment: &sandbox.Payment{Code: "000201", Items: []string{"Cake"}, Cents: 5000, Merchant: "Shop"}},
		},
		"form with an endpoint": {
			content{Text: "Fill", Form: &message.Form{FlowID: "7", Button: "Go"}},
			sandbox.Message{Type: "flow", Text: "Fill", Label: "Go", Form: &sandbox.Form{FlowID: "7"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, ana := withSandbox(t)
			post(t, g, c.content)
			c.want.To, c.want.CallbackData = "+"+anasPhone, "flowai:m"
			if diff := cmp.Diff([]sandbox.Message{c.want}, ana.Received(), cmpopts.IgnoreFields(sandbox.Message{}, "ID", "At")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func post(t *testing.T, g *Gateway, c message.Content) {
	t.Helper()
	for _, call := range message.Fit(c, "whatsapp") {
		request := render("m", event.Outgoing{To: message.Address{Phone: anasPhone}, Content: call})
		if err := g.Graph.Post(t.Context(), "1/messages", "token", request, &struct{}{}); err != nil {
			t.Fatal(err)
		}
	}
}

// The sandbox has limits of its own, written apart from those by which content is fitted.
func TestContentAroundEveryLimitIsAccepted(t *testing.T) {
	g, ana := withSandbox(t)
	sent := 0
	for _, length := range []int{1024, 1025, 4096, 4097} {
		for _, title := range []int{20, 21, 24, 25, 73} {
			for _, options := range []int{0, 3, 4, 10, 11} {
				c := message.Content{Text: strings.Repeat("ç", length), Media: &message.Media{Kind: "image", URL: "https://example.com/i"}}
				for i := range options {
					c.Buttons = append(c.Buttons, message.Button{ID: fmt.Sprint(i), Title: string(rune('a'+i)) + strings.Repeat("ã", title-1)})
				}
				post(t, g, c)
				sent++
			}
		}
	}
	if got := len(ana.Received()); got <= sent {
		t.Errorf("%d contents made only %d messages", sent, got)
	}
}

func TestAStoredFileIsNamedByItsID(t *testing.T) {
	request := render("m", event.Outgoing{Content: message.Content{Text: "yours", Media: &message.Media{Kind: "image", FileID: "f1"}}})
	if want := (file{ID: "f1", Caption: "yours"}); *request.Image != want {
		t.Errorf("got %+v, want %+v", request.Image, want)
	}
}

func TestTypingIsShownOnlyInAnswerToAMessage(t *testing.T) {
	g, ana := withSandbox(t)
	channel := &resource.Channel{PhoneNumberID: "1", AccessToken: resource.NewSecret("token")}
	for typing, inReplyTo := range []string{"", anasMessage} {
		if err := g.Acknowledge(t.Context(), channel, event.Outgoing{InReplyTo: inReplyTo}, true); err != nil || ana.Typing() != typing {
			t.Errorf("in reply to %q, typing was shown %d times: %v", inReplyTo, ana.Typing(), err)
		}
	}
}
