package flow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/message"
)

// Button is a reply that the customer can tap. Without an ID, the title
// serves as one. Its short form is the title.
type Button struct {
	ID          string `json:"id,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"What input.choice holds once it is chosen. By default, the title."`
	Title       string `json:"title" jsonschema_description:"What the customer sees."`
	Description string `json:"description,omitempty" jsonschema_description:"A second line, in a list."`
	Value       string `json:"value,omitempty" jsonschema_description:"The answer that it gives, where that is too long for an id or is also another button's."`
}

type buttonFields Button

// MarshalJSON writes the shortest form.
func (b Button) MarshalJSON() ([]byte, error) {
	return marshalTextOr(b.Title, buttonFields{Title: b.Title}, buttonFields(b))
}

// UnmarshalJSON reads a title or an object.
func (b *Button) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &b.Title, (*buttonFields)(b))
}

type button struct{ id, title, description, value template }

var (
	errRepeatedID     = errors.New("an earlier option has the same id")
	errLongID         = fmt.Errorf("its id is longer than %d characters", MaxOptionIDLength)
	errTooManyOptions = fmt.Errorf("there are more than %d options", MaxOptions)
)

func (c *compiler) buttons(at path, written []Button) []button {
	if len(written) > MaxOptions {
		c.reportf(at, "%v", errTooManyOptions)
		return nil
	}
	buttons := make([]button, len(written))
	for i, b := range written {
		at := at.index(i)
		buttons[i] = button{
			title:       c.template(at.field("title"), b.Title),
			id:          c.optionalTemplate(at.field("id"), b.ID),
			description: c.optionalTemplate(at.field("description"), b.Description),
			value:       c.optionalTemplate(at.field("value"), b.Value),
		}
		if !isComputed(b.ID) && utf8.RuneCountInString(b.ID) > MaxOptionIDLength {
			c.reportf(at.field("id"), "%v", errLongID)
		}
		if slices.ContainsFunc(written[:i], b.clashesWith) {
			c.reportf(at, "an earlier button has the same id or title")
		}
	}
	return buttons
}

func (b Button) clashesWith(other Button) bool {
	return b.Title == other.Title && b.Description == other.Description || cmp.Or(b.ID, b.Title) == cmp.Or(other.ID, other.Title)
}

// buttons adds to the painter's options, and returns those added.
func (p *painter) buttons(buttons []button) []option {
	first := len(p.options)
	for _, b := range buttons {
		p.offer(func() option {
			o := option{Button: message.Button{Title: p.text(b.title), Description: p.text(b.description)}, Value: p.text(b.value)}
			if o.ID = p.text(b.id); b.id == nil {
				o.ID = shorten(o.Title, MaxOptionIDLength)
			}
			return o
		})
	}
	return p.options[first:]
}

func (p *painter) offer(draw func() option) {
	if p.err != nil {
		return
	}
	before := p.secret
	p.secret = false
	o := draw()
	o.Secret, p.secret = p.secret, p.secret || before
	// Masks make different options look alike, and a sketch is no evidence.
	if p.err == nil && p.r != nil && !p.masking {
		p.err = o.check(p.options)
	}
	if p.err != nil {
		p.err = fmt.Errorf("option %d: %w", len(p.options)+1, p.err)
	}
	p.options = append(p.options, o)
}

func (o option) check(earlier []option) error {
	switch {
	case isBlank(o.ID) || isBlank(o.Title):
		return errors.New("its id or title is blank")
	case utf8.RuneCountInString(o.ID) > MaxOptionIDLength:
		// Unlike a title, an id that was shortened would no longer mean the same.
		return errLongID
	case slices.ContainsFunc(earlier, func(e option) bool { return e.ID == o.ID }):
		return errRepeatedID
	case len(earlier) >= MaxOptions:
		return errTooManyOptions
	}
	return nil
}
