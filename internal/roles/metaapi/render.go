package metaapi

import (
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// callbackPrefix marks the callback data that holds one of our message ids.
const callbackPrefix = "flowai:"

type sendRequest struct {
	Product     string       `json:"messaging_product"`
	To          string       `json:"to,omitempty"`
	Recipient   string       `json:"recipient,omitempty"`
	Type        string       `json:"type"`
	Text        *textBody    `json:"text,omitempty"`
	Interactive *interactive `json:"interactive,omitempty"`
	Callback    string       `json:"biz_opaque_callback_data"`
}

type textBody struct {
	Body string `json:"body"`
}

type interactive struct {
	Type string `json:"type"`
	Body struct {
		Text string `json:"text"`
	} `json:"body"`
	Action struct {
		Buttons []replyButton `json:"buttons"`
	} `json:"action"`
}

type replyButton struct {
	Type  string         `json:"type"`
	Reply message.Button `json:"reply"`
}

func render(id string, out event.Outgoing) sendRequest {
	request := sendRequest{Product: "whatsapp", Type: out.Content.Type(), Callback: callbackPrefix + id}
	if out.To.Phone != "" {
		// Without the plus, Meta may put the business's country code in front.
		request.To = "+" + out.To.Phone
	} else {
		request.Recipient = out.To.UserID
	}
	if len(out.Content.Buttons) == 0 {
		request.Text = &textBody{out.Content.Text}
		return request
	}
	request.Interactive = &interactive{Type: "button"}
	request.Interactive.Body.Text = out.Content.Text
	for _, button := range out.Content.Buttons {
		request.Interactive.Action.Buttons = append(request.Interactive.Action.Buttons, replyButton{"reply", button})
	}
	return request
}
