package metaapi

import "github.com/flowai/flowai/internal/message"

type interactive struct {
	Type   string     `json:"type"`
	Header *parameter `json:"header,omitempty"`
	Body   textPart   `json:"body"`
	Footer *textPart  `json:"footer,omitempty"`
	Action action     `json:"action"`
}

type textPart struct {
	Text string `json:"text"`
}

type action struct {
	Buttons []replyButton `json:"buttons,omitempty"`

	Button   string    `json:"button,omitempty"`
	Sections []section `json:"sections,omitempty"`

	Name       string         `json:"name,omitempty"`
	Parameters map[string]any `json:"parameters,omitempty"`
}

type replyButton struct {
	Type  string         `json:"type"`
	Reply message.Button `json:"reply"`
}

// A section needs no title while it is the only one.
type section struct {
	Rows []message.Button `json:"rows"`
}

func renderInteractive(id string, c message.Content) *interactive {
	i := &interactive{Body: textPart{c.Text}}
	if c.Footer != "" {
		i.Footer = &textPart{c.Footer}
	}
	if c.Media != nil {
		i.Header = new(mediaParameter(*c.Media))
	} else if c.Header != "" {
		i.Header = &parameter{Type: "text", Text: c.Header}
	}
	switch {
	case c.Pix != nil:
		i.Type = "order_details"
		i.Action = action{Name: "review_and_pay", Parameters: paymentParameters(id, c.Pix.Code, *c.Pix.Order)}
	case c.Link != nil:
		i.Type = "cta_url"
		i.Action = action{Name: i.Type, Parameters: map[string]any{"display_text": c.Link.Title, "url": c.Link.URL}}
	case c.Form != nil:
		i.Type = "flow"
		i.Action = action{Name: i.Type, Parameters: formParameters(*c.Form)}
	case c.List:
		i.Type = "list"
		i.Action = action{Button: c.ListLabel, Sections: []section{{Rows: c.Buttons}}}
	default:
		i.Type = "button"
		for _, button := range c.Buttons {
			i.Action.Buttons = append(i.Action.Buttons, replyButton{"reply", button})
		}
	}
	return i
}

// formParameters opens the form at its screen. Without one, Meta asks the form's endpoint where to begin.
func formParameters(form message.Form) map[string]any {
	parameters := map[string]any{
		"flow_message_version": "3", "flow_id": form.FlowID, "flow_cta": form.Button, "flow_action": "data_exchange",
	}
	if form.Token != "" {
		parameters["flow_token"] = form.Token
	}
	if form.Screen != "" {
		payload := map[string]any{"screen": form.Screen}
		if len(form.Data) > 0 {
			payload["data"] = form.Data
		}
		parameters["flow_action"], parameters["flow_action_payload"] = "navigate", payload
	}
	return parameters
}
