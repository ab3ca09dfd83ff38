package instagram

import (
	"cmp"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/sandbox"
)

// Lengths are in characters, bar that of a text.
const (
	maxTextBytes    = 1000
	maxQuickReplies = 13
	maxTitle        = 20
	maxPayload      = 1000
	maxButtonText   = 640
	maxButtons      = 3
	maxElements     = 10
	maxElementText  = 80
)

type sendContent struct {
	Text         string `json:"text"`
	QuickReplies []struct {
		ContentType    string `json:"content_type"`
		Title, Payload string
	} `json:"quick_replies"`
	Attachment *struct {
		Type    string
		Payload sendPayload
	}
}

type sendPayload struct {
	URL          string
	TemplateType string `json:"template_type"`
	Text         string
	Buttons      []sendButton
	Elements     []struct {
		Title, Subtitle string
		ImageURL        string `json:"image_url"`
		Buttons         []sendButton
	}
}

type sendButton struct{ Type, Title, Payload, URL string }

func (c *sendContent) read(message *Message) *refusal {
	switch {
	case c.Attachment == nil:
		return c.readText(message)
	case c.Text != "" || c.QuickReplies != nil:
		return invalid("an attachment goes alone, without text or quick_replies")
	}
	switch kind, payload := c.Attachment.Type, c.Attachment.Payload; kind {
	case "image", "audio", "video", "file":
		message.Type, message.Media = kind, &sandbox.Media{Kind: kind, URL: payload.URL}
		return checkURL("payload.url", payload.URL)
	case "template":
		return payload.readTemplate(message)
	}
	return invalid("unknown attachment type %q", c.Attachment.Type)
}

func (c *sendContent) readText(message *Message) (problem *refusal) {
	message.Type, message.Text = TypeText, c.Text
	switch {
	case strings.TrimSpace(c.Text) == "":
		return invalid("message needs a text or an attachment")
	case len(c.Text) > maxTextBytes:
		return invalid("text has %d bytes, and may have %d", len(c.Text), maxTextBytes)
	case len(c.QuickReplies) > maxQuickReplies:
		return invalid("there may be %d quick_replies", maxQuickReplies)
	}
	for _, reply := range c.QuickReplies {
		if reply.ContentType != "text" {
			return invalid("a quick reply's content_type must be text")
		}
		problem = cmp.Or(problem, checkText("a quick reply's title", reply.Title, maxTitle), checkText("a quick reply's payload", reply.Payload, maxPayload))
		message.Buttons = append(message.Buttons, Button{ID: reply.Payload, Title: reply.Title})
	}
	return problem
}

func (p sendPayload) readTemplate(message *Message) (problem *refusal) {
	switch message.Type = p.TemplateType; {
	case p.TemplateType == TypeButton && len(p.Buttons) > 0:
		var buttons Element
		problem = cmp.Or(checkText("the template's text", p.Text, maxButtonText), readButtons(p.Buttons, &buttons))
		message.Text, message.Buttons, message.Label, message.URL = p.Text, buttons.Buttons, buttons.Label, buttons.URL
		return problem
	case p.TemplateType != TypeGeneric || len(p.Elements) == 0 || len(p.Elements) > maxElements:
		return invalid("a template is of the type button, with buttons, or generic, with 1 to %d elements", maxElements)
	}
	for _, e := range p.Elements {
		element := Element{Title: e.Title, Subtitle: e.Subtitle, ImageURL: e.ImageURL}
		problem = cmp.Or(problem, checkText("an element's title", e.Title, maxElementText), readButtons(e.Buttons, &element))
		if e.Subtitle != "" {
			problem = cmp.Or(problem, checkText("an element's subtitle", e.Subtitle, maxElementText))
		}
		if e.ImageURL != "" {
			problem = cmp.Or(problem, checkURL("an element's image_url", e.ImageURL))
		}
		message.Elements = append(message.Elements, element)
	}
	return problem
}

func readButtons(buttons []sendButton, into *Element) (problem *refusal) {
	if len(buttons) > maxButtons {
		return invalid("there may be %d buttons", maxButtons)
	}
	for _, button := range buttons {
		problem = cmp.Or(problem, checkText("a button's title", button.Title, maxTitle))
		switch button.Type {
		case "postback":
			problem = cmp.Or(problem, checkText("a button's payload", button.Payload, maxPayload))
			into.Buttons = append(into.Buttons, Button{ID: button.Payload, Title: button.Title})
		case "web_url":
			problem = cmp.Or(problem, checkURL("a button's url", button.URL))
			into.Label, into.URL = button.Title, button.URL
		default:
			return invalid("a button's type is postback or web_url")
		}
	}
	return problem
}

func checkText(what, text string, limit int) *refusal {
	if strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > limit {
		return invalid("%s must have 1 to %d characters", what, limit)
	}
	return nil
}

// checkURL only looks: the sandbox fetches nothing.
func checkURL(what, address string) *refusal {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return invalid("%s must be a full http or https URL", what)
	}
	return nil
}
