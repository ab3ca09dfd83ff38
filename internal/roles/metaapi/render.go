package metaapi

import (
	"cmp"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// callbackPrefix marks the callback data that holds one of our message ids.
const callbackPrefix = "flowai:"

type sendRequest struct {
	Product   string     `json:"messaging_product"`
	To        string     `json:"to,omitempty"`
	Recipient string     `json:"recipient,omitempty"`
	Type      string     `json:"type"`
	Callback  string     `json:"biz_opaque_callback_data"`
	Context   *reference `json:"context,omitempty"`

	Text        *textBody         `json:"text,omitempty"`
	Interactive *interactive      `json:"interactive,omitempty"`
	Location    *message.Location `json:"location,omitempty"`
	Template    *template         `json:"template,omitempty"`
	Contacts    []contactCard     `json:"contacts,omitempty"`
	Reaction    *reference        `json:"reaction,omitempty"`
	files
}

type textBody struct {
	Body    string `json:"body"`
	Preview bool   `json:"preview_url,omitempty"`
}

// reference names the message that another quotes or, with an emoji, reacts to.
type reference struct {
	MessageID string `json:"message_id"`
	Emoji     string `json:"emoji,omitempty"`
}

// files holds one file, under the name of its kind.
type files struct {
	Image    *file `json:"image,omitempty"`
	Video    *file `json:"video,omitempty"`
	Audio    *file `json:"audio,omitempty"`
	Document *file `json:"document,omitempty"`
	Sticker  *file `json:"sticker,omitempty"`
}

type file struct {
	// ID is that of a stored file, until the gateway has uploaded it and put Meta's in its place.
	ID       string `json:"id,omitempty"`
	Link     string `json:"link,omitempty"`
	Caption  string `json:"caption,omitempty"`
	Filename string `json:"filename,omitempty"`
	Voice    bool   `json:"voice,omitempty"`
}

// render writes the call for content that has been through [message.Fit].
func render(id string, out event.Outgoing) sendRequest {
	c := out.Content
	request := sendRequest{Product: "whatsapp", Type: c.Type(), Callback: callbackPrefix + id}
	if out.To.Phone != "" {
		// Without the plus, Meta may put the business's country code in front.
		request.To = "+" + out.To.Phone
	} else {
		request.Recipient = out.To.UserID
	}
	if c.Quote != "" && c.Reaction == "" {
		request.Context = &reference{MessageID: c.Quote}
	}
	switch request.Type {
	case "text":
		request.Text = &textBody{c.Text, c.Preview}
	case "interactive":
		request.Interactive = renderInteractive(id, c)
	case "reaction":
		request.Reaction = &reference{c.Quote, c.Reaction}
	case "contacts":
		request.Contacts = renderContacts(c.Contacts)
	case "location":
		request.Location = c.Location
	case "template":
		request.Template = renderTemplate(*c.Template)
	default:
		request.files = renderFile(*c.Media, c.Text)
	}
	return request
}

func renderFile(media message.Media, caption string) (f files) {
	one := &file{Link: media.URL, Caption: caption}
	if media.FileID != "" {
		one.ID, one.Link = media.FileID, ""
	}
	switch media.Kind {
	case "image":
		f.Image = one
	case "video":
		f.Video = one
	case "audio":
		one.Voice = media.Voice
		f.Audio = one
	case "sticker":
		f.Sticker = one
	case "document":
		one.Filename = media.Filename
		f.Document = one
	}
	return f
}

type template struct {
	Name     string `json:"name"`
	Language struct {
		Code string `json:"code"`
	} `json:"language"`
	Components []component `json:"components,omitempty"`
}

type component struct {
	Type       string      `json:"type"`
	SubType    string      `json:"sub_type,omitempty"`
	Index      *int        `json:"index,omitempty"`
	Parameters []parameter `json:"parameters"`
}

// A parameter fills a template's placeholder. An interactive message's header has the same shape.
type parameter struct {
	Type    string `json:"type"`
	Name    string `json:"parameter_name,omitempty"`
	Text    string `json:"text,omitempty"`
	Payload string `json:"payload,omitempty"`
	files
}

func mediaParameter(media message.Media) parameter {
	return parameter{Type: media.Kind, files: renderFile(media, "")}
}

func textParameters(values []message.Parameter) (parameters []parameter) {
	for _, value := range values {
		parameters = append(parameters, parameter{Type: "text", Name: value.Name, Text: value.Text})
	}
	return parameters
}

func renderTemplate(t message.Template) *template {
	rendered := &template{Name: t.Name}
	rendered.Language.Code = t.Language
	add := func(c component) {
		if len(c.Parameters) > 0 {
			rendered.Components = append(rendered.Components, c)
		}
	}
	header := textParameters(t.Header)
	if t.HeaderMedia != nil {
		header = append(header, mediaParameter(*t.HeaderMedia))
	}
	add(component{Type: "header", Parameters: header})
	add(component{Type: "body", Parameters: textParameters(t.Body)})
	for i, button := range t.Buttons {
		switch cmp.Or(button.Payload, button.URL) {
		case "":
		case button.Payload:
			add(component{Type: "button", SubType: "quick_reply", Index: &i, Parameters: []parameter{{Type: "payload", Payload: button.Payload}}})
		default:
			add(component{Type: "button", SubType: "url", Index: &i, Parameters: []parameter{{Type: "text", Text: button.URL}}})
		}
	}
	return rendered
}
