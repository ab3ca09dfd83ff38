package flow

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/message"
)

// Button is a reply that the customer can tap. Without an ID, the title
// serves as one, and its JSON form is the title alone.
type Button struct {
	ID    string `json:"id,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"What input.choice holds after a tap. By default, the title."`
	Title string `json:"title" jsonschema_description:"What the customer sees."`
}

type buttonFields Button

// MarshalJSON writes the shortest form.
func (b Button) MarshalJSON() ([]byte, error) {
	if b.ID == "" {
		return json.Marshal(b.Title)
	}
	return json.Marshal(buttonFields(b))
}

// UnmarshalJSON reads a title or an object.
func (b *Button) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &b.Title, (*buttonFields)(b))
}

type button struct{ id, title template }

func (c *compiler) buttons(at path, written []Button) []button {
	if len(written) > MaxButtons {
		c.reportf(at, "%d buttons are too many: WhatsApp allows %d", len(written), MaxButtons)
		return nil
	}
	buttons := make([]button, len(written))
	for i, b := range written {
		at := at.index(i)
		buttons[i].title = c.template(at.field("title"), b.Title, MaxButtonTitleLength)
		buttons[i].id = buttons[i].title
		if b.ID != "" {
			buttons[i].id = c.template(at.field("id"), b.ID, MaxButtonIDLength)
		}
		if slices.ContainsFunc(written[:i], b.clashesWith) {
			c.reportf(at, "%v", errRepeatedButton)
		}
	}
	return buttons
}

var errRepeatedButton = errors.New("an earlier button has the same id or title")

func (b Button) clashesWith(other Button) bool {
	return b.Title == other.Title || cmp.Or(b.ID, b.Title) == cmp.Or(other.ID, other.Title)
}

func renderButtons(r *runner, buttons []button) ([]message.Button, error) {
	var rendered []message.Button
	for i, b := range buttons {
		next, err := b.render(r, rendered)
		if err != nil {
			return nil, fmt.Errorf("button %d: %w", i+1, err)
		}
		rendered = append(rendered, next)
	}
	return rendered, nil
}

func (b button) render(r *runner, earlier []message.Button) (message.Button, error) {
	title, err := b.title.render(r)
	if err != nil {
		return message.Button{}, err
	}
	title = shorten(title, MaxButtonTitleLength)
	id, err := b.id.render(r)
	switch {
	case err != nil:
		return message.Button{}, err
	case isBlank(id) || isBlank(title):
		return message.Button{}, errors.New("its id or title is blank")
	case utf8.RuneCountInString(id) > MaxButtonIDLength:
		// Unlike a title, an id that was shortened would no longer mean the same.
		return message.Button{}, fmt.Errorf("its id is longer than %d characters", MaxButtonIDLength)
	case slices.ContainsFunc(earlier, func(e message.Button) bool { return e.ID == id || e.Title == title }):
		return message.Button{}, errRepeatedButton
	}
	return message.Button{ID: id, Title: title}, nil
}
