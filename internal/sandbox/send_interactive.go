package sandbox

import (
	"cmp"
	"slices"
)

// Meta's limits on a message with buttons; lengths are in characters.
const (
	maxInteractiveBody = 1024
	maxHeaderOrFooter  = 60
	maxButtons         = 3
	maxButtonID        = 256
	maxButtonTitle     = 20
)

type textPart struct {
	Text string `json:"text"`
}

type interactive struct {
	Type   string `json:"type"`
	Header *struct {
		Type string `json:"type"`
		Text string `json:"text"`
	} `json:"header"`
	Body   textPart  `json:"body"`
	Footer *textPart `json:"footer"`
	Action struct {
		Buttons []struct {
			Type  string `json:"type"`
			Reply Button `json:"reply"`
		} `json:"buttons"`
	} `json:"action"`
}

func (i interactive) read(message *Message) *refusal {
	if i.Type != "button" {
		return refuse(codeInvalidParameter, "the sandbox takes only the interactive type button")
	}
	message.Text = i.Body.Text
	problem := checkRequired("interactive.body.text", message.Text, maxInteractiveBody)
	if i.Header != nil {
		if i.Header.Type != "text" {
			return refuse(codeInvalidParameter, "the sandbox takes only the header type text")
		}
		message.Header = i.Header.Text
		problem = cmp.Or(problem, checkRequired("interactive.header.text", message.Header, maxHeaderOrFooter))
	}
	if i.Footer != nil {
		message.Footer = i.Footer.Text
		problem = cmp.Or(problem, checkRequired("interactive.footer.text", message.Footer, maxHeaderOrFooter))
	}
	return cmp.Or(problem, i.readButtons(message))
}

func (i interactive) readButtons(message *Message) *refusal {
	if count := len(i.Action.Buttons); count < 1 || count > maxButtons {
		return refuse(codeInvalidValue, "there are %d buttons; there must be 1 to %d", count, maxButtons)
	}
	for _, button := range i.Action.Buttons {
		if button.Type != "reply" {
			return refuse(codeInvalidParameter, "a button's type must be reply")
		}
		reply := button.Reply
		if problem := cmp.Or(checkRequired("reply.id", reply.ID, maxButtonID), checkRequired("reply.title", reply.Title, maxButtonTitle)); problem != nil {
			return problem
		}
		if slices.ContainsFunc(message.Buttons, func(b Button) bool { return b.ID == reply.ID || b.Title == reply.Title }) {
			return refuse(codeInvalidValue, "button ids and titles must be unique")
		}
		message.Buttons = append(message.Buttons, reply)
	}
	return nil
}
