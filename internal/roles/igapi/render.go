package igapi

import (
	"cmp"
	"strings"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// render writes the call for content that has been through [message.Fit].
func render(out event.Outgoing, humanAgent bool) (object, error) {
	request := object{"recipient": object{"id": out.To.UserID}}
	if out.CommentID != "" {
		request["recipient"] = object{"comment_id": out.CommentID}
	}
	if humanAgent {
		request["messaging_type"], request["tag"] = "MESSAGE_TAG", "HUMAN_AGENT"
	}
	switch c := out.Content; {
	case c.Template != nil, c.Form != nil, c.Location != nil, c.Pix != nil, len(c.Contacts) > 0:
		return nil, failed(0, "Instagram has no templates, forms, locations, payments or contact cards")
	case c.Reaction != "":
		// The parts of a message with several attachments share one mid.
		mid, _, _ := strings.Cut(cmp.Or(c.Quote, out.InReplyTo), "#")
		if mid == "" {
			return nil, failed(0, "there is no message of the customer's to react to")
		}
		request["sender_action"], request["payload"] = "react", object{"message_id": mid, "reaction": c.Reaction}
	case len(c.Cards) > 0:
		request["message"] = attach("template", object{"template_type": "generic", "elements": renderCards(c.Cards)})
	case c.Link != nil:
		request["message"] = attach("template", object{"template_type": "button", "text": c.Text, "buttons": renderButtons(c.Buttons, c.Link)})
	case c.Media != nil:
		request["message"] = attach(attachmentType(c.Media.Kind), object{"url": c.Media.URL})
	default:
		request["message"] = renderText(c)
	}
	return request, nil
}

func attach(kind string, payload object) object {
	return object{"attachment": object{"type": kind, "payload": payload}}
}

func attachmentType(kind string) string {
	switch kind {
	case "document":
		return "file"
	case "sticker":
		return "image"
	}
	return kind
}

func renderText(c message.Content) object {
	if len(c.Buttons) == 0 {
		return object{"text": c.Text}
	}
	replies := make([]object, len(c.Buttons))
	for i, button := range c.Buttons {
		replies[i] = object{"content_type": "text", "title": button.Title, "payload": button.ID}
	}
	return object{"text": c.Text, "quick_replies": replies}
}

func renderCards(cards []message.Card) []object {
	elements := make([]object, len(cards))
	for i, card := range cards {
		element := object{"title": card.Title}
		if card.Text != "" {
			element["subtitle"] = card.Text
		}
		if card.ImageURL != "" {
			element["image_url"] = card.ImageURL
		}
		if buttons := renderButtons(card.Buttons, card.Link); len(buttons) > 0 {
			element["buttons"] = buttons
		}
		elements[i] = element
	}
	return elements
}

func renderButtons(options []message.Button, link *message.Link) (buttons []object) {
	for _, option := range options {
		buttons = append(buttons, object{"type": "postback", "title": option.Title, "payload": option.ID})
	}
	if link != nil {
		buttons = append(buttons, object{"type": "web_url", "title": link.Title, "url": link.URL})
	}
	return buttons
}
