package sandbox

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Meta's limits on an interactive message; lengths are in characters.
const (
	maxInteractiveBody = 1024
	maxHeaderOrFooter  = 60
	maxButtons         = 3
	maxButtonID        = 256
	maxButtonTitle     = 20
	maxRows            = 10
	maxRowID           = 200
	maxRowTitle        = 24
	maxRowDescription  = 72
)

type textPart struct {
	Text string `json:"text"`
}

type interactive struct {
	Type   string `json:"type"`
	Header *struct {
		Type string `json:"type"`
		Text string `json:"text"`
		files
	} `json:"header"`
	Body   textPart        `json:"body"`
	Footer *textPart       `json:"footer"`
	Action json.RawMessage `json:"action"`
}

func (i interactive) read(message *Message) *refusal {
	readAction, known := map[string]func([]byte, *Message) *refusal{
		"button": readButtons, typeList: readList, "cta_url": readLink, "flow": readForm, typePayment: readPayment,
	}[i.Type]
	if !known {
		return refuse(codeInvalidParameter, "the sandbox takes the interactive types button, list, cta_url, flow and order_details")
	}
	if i.Action == nil {
		return refuse(codeMissingParameter, "interactive.action is required")
	}
	message.Type, message.Text = i.Type, i.Body.Text
	bodyLimit := maxInteractiveBody
	if i.Type == typeList {
		bodyLimit = maxText
	}
	problem := cmp.Or(checkRequired("interactive.body.text", message.Text, bodyLimit), i.readHeader(message))
	if i.Footer != nil {
		message.Footer = i.Footer.Text
		problem = cmp.Or(problem, checkRequired("interactive.footer.text", message.Footer, maxHeaderOrFooter))
	}
	return cmp.Or(problem, readAction(i.Action, message))
}

func (i interactive) readHeader(message *Message) *refusal {
	switch {
	case i.Header == nil:
		return nil
	case i.Type == typePayment && i.Header.Type != "image":
		return refuse(codeInvalidParameter, "an order's header can only be an image")
	case i.Header.Type == "text" && i.Header.count() == 0:
		message.Header = i.Header.Text
		return checkRequired("interactive.header.text", message.Header, maxHeaderOrFooter)
	case i.Type == typeList:
		return refuse(codeInvalidParameter, "a list's header can only be a text")
	}
	return i.Header.readHeader(i.Header.Type, message)
}

func readButtons(raw []byte, message *Message) *refusal {
	var action struct {
		Buttons []struct {
			Type  string
			Reply struct{ ID, Title string }
		}
	}
	if problem := decodeStrictly(raw, &action); problem != nil {
		return problem
	}
	if count := len(action.Buttons); count < 1 || count > maxButtons {
		return refuse(codeInvalidValue, "there are %d buttons; there must be 1 to %d", count, maxButtons)
	}
	for _, button := range action.Buttons {
		if button.Type != "reply" {
			return refuse(codeInvalidParameter, "a button's type must be reply")
		}
		reply := Button{ID: button.Reply.ID, Title: button.Reply.Title}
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

func readList(raw []byte, message *Message) *refusal {
	var action struct {
		Button   string
		Sections []struct {
			Title string
			Rows  []Button
		}
	}
	if problem := decodeStrictly(raw, &action); problem != nil {
		return problem
	}
	message.Label = action.Button
	problem := checkRequired("action.button", action.Button, maxButtonTitle)
	for _, section := range action.Sections {
		if len(action.Sections) > 1 || section.Title != "" {
			problem = cmp.Or(problem, checkRequired("section.title", section.Title, maxRowTitle))
		}
		if len(section.Rows) == 0 {
			return refuse(codeMissingParameter, "a section needs rows")
		}
		for _, row := range section.Rows {
			if slices.ContainsFunc(message.Buttons, func(b Button) bool { return b.ID == row.ID }) {
				return refuse(codeInvalidValue, "row ids must be unique")
			}
			problem = cmp.Or(problem, checkRequired("row.id", row.ID, maxRowID), checkRequired("row.title", row.Title, maxRowTitle),
				checkLength("row.description", row.Description, maxRowDescription))
			message.Buttons = append(message.Buttons, row)
		}
	}
	if count := len(message.Buttons); count < 1 || count > maxRows {
		return refuse(codeInvalidValue, "there are %d rows; there must be 1 to %d", count, maxRows)
	}
	return problem
}

func readLink(raw []byte, message *Message) *refusal {
	var action struct {
		Name       string
		Parameters struct {
			DisplayText string `json:"display_text"`
			URL         string
		}
	}
	if problem := decodeStrictly(raw, &action); problem != nil {
		return problem
	}
	if action.Name != "cta_url" {
		return refuse(codeInvalidParameter, "action.name must be cta_url")
	}
	message.Label, message.URL = action.Parameters.DisplayText, action.Parameters.URL
	return cmp.Or(checkRequired("display_text", message.Label, maxButtonTitle), checkURL("url", message.URL))
}

func readForm(raw []byte, message *Message) *refusal {
	var action struct {
		Name       string
		Parameters struct {
			Version string `json:"flow_message_version"`
			ID      string `json:"flow_id"`
			Label   string `json:"flow_cta"`
			Token   string `json:"flow_token"`
			Action  string `json:"flow_action"`
			Payload *struct {
				Screen string
				Data   map[string]any
			} `json:"flow_action_payload"`
		}
	}
	if problem := decodeStrictly(raw, &action); problem != nil {
		return problem
	}
	p := action.Parameters
	message.Label, message.Form = p.Label, &Form{FlowID: p.ID, Token: p.Token}
	switch {
	case action.Name != "flow" || p.Version != "3":
		return refuse(codeInvalidParameter, `action.name must be flow, and flow_message_version "3"`)
	case p.ID == "":
		return refuse(codeMissingParameter, "flow_id is required")
	case p.Action == "navigate" && p.Payload != nil && p.Payload.Screen != "":
		message.Form.Screen, message.Form.Data = p.Payload.Screen, p.Payload.Data
	case p.Action != "data_exchange" || p.Payload != nil:
		return refuse(codeInvalidParameter, "flow_action must be navigate, with a screen in flow_action_payload, or data_exchange, with no payload")
	}
	return checkRequired("flow_cta", p.Label, maxButtonTitle)
}
