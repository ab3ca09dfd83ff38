package flow

import (
	"encoding/json"
	"fmt"

	"github.com/flowai/flowai/internal/message"
)

// Send is a message to the customer. Without buttons, its JSON form is the
// text alone.
type Send struct {
	Text    string   `json:"text" jsonschema_description:"The text. {{ }} holds an expression."`
	Buttons []Button `json:"buttons,omitempty" jsonschema:"maxItems=3" jsonschema_description:"Replies that the customer can tap."`
}

type sendFields Send

// MarshalJSON writes the shortest form.
func (s Send) MarshalJSON() ([]byte, error) {
	if len(s.Buttons) == 0 {
		return json.Marshal(s.Text)
	}
	return json.Marshal(sendFields(s))
}

// UnmarshalJSON reads text or an object.
func (s *Send) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &s.Text, (*sendFields)(s))
}

type sendAction struct {
	text      template
	maxLength int
	buttons   []button
}

func (c *compiler) send(at path, s Send) sendAction {
	textAt, maxLength := at, MaxTextLength
	if len(s.Buttons) > 0 {
		textAt, maxLength = at.field("text"), MaxButtonsTextLength
	}
	return sendAction{
		text:      c.template(textAt, s.Text, maxLength),
		maxLength: maxLength,
		buttons:   c.buttons(at.field("buttons"), s.Buttons),
	}
}

func (s sendAction) run(r *runner) error {
	text, err := s.text.render(r)
	if err != nil {
		return fmt.Errorf("send: %w", err)
	}
	if isBlank(text) {
		return nil
	}
	buttons, err := renderButtons(r, s.buttons)
	if err != nil {
		return fmt.Errorf("send: %w", err)
	}
	r.messages = append(r.messages, message.Content{Text: shorten(text, s.maxLength), Buttons: buttons})
	return nil
}
