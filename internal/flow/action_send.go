package flow

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Send is a message to the customer. Its short form is the text.
type Send struct {
	Text      string    `json:"text,omitempty" jsonschema_description:"The text. {{ }} holds an expression."`
	Media     *Media    `json:"media,omitempty" jsonschema_description:"A file at a public URL."`
	Buttons   []Button  `json:"buttons,omitempty" jsonschema:"maxItems=200" jsonschema_description:"Options that the customer can choose."`
	Options   *Options  `json:"options,omitempty" jsonschema_description:"Options made from a list."`
	List      bool      `json:"list,omitempty" jsonschema_description:"Show even a few options as a list."`
	ListLabel string    `json:"listLabel,omitempty" jsonschema_description:"The label of the button that opens the list."`
	Link      *Link     `json:"link,omitempty" jsonschema_description:"A button that opens a web page."`
	Cards     []Card    `json:"cards,omitempty" jsonschema_description:"A row of offers."`
	Location  *Location `json:"location,omitempty" jsonschema_description:"A place on a map."`
	Template  *Template `json:"template,omitempty" jsonschema_description:"A message that WhatsApp has approved."`
	Form      *Form     `json:"form,omitempty" jsonschema_description:"A WhatsApp Flow."`
	Pause     string    `json:"pause,omitempty" jsonschema_description:"A delay before the message, such as 2s."`
	Typing    bool      `json:"typing,omitempty" jsonschema_description:"Show typing during the pause."`
}

type sendFields Send

// MarshalJSON writes the shortest form.
func (s Send) MarshalJSON() ([]byte, error) {
	return marshalTextOr(s.Text, sendFields{Text: s.Text}, sendFields(s))
}

// UnmarshalJSON reads text or an object.
func (s *Send) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &s.Text, (*sendFields)(s))
}

func (s Send) offers() bool {
	return len(s.Buttons) > 0 || s.Options != nil || slices.ContainsFunc(s.Cards, func(c Card) bool { return len(c.Buttons) > 0 })
}

type sendAction struct {
	text, listLabel template
	buttons         []button
	options         *listedOptions
	list, typing    bool
	pause           time.Duration
	// parts draw whatever else the message has.
	parts []func(*painter, *message.Content)
}

func (c *compiler) send(at path, s Send) *sendAction {
	c.checkParts(at, s)
	a := &sendAction{
		text:      c.optionalTemplate(at.field("text"), s.Text),
		listLabel: c.optionalTemplate(at.field("listLabel"), s.ListLabel),
		buttons:   c.buttons(at.field("buttons"), s.Buttons),
		options:   c.options(at.field("options"), s.Options),
		pause:     c.duration(at.field("pause"), s.Pause),
		parts:     c.parts(at, s),
		list:      s.List,
		typing:    s.Typing,
	}
	if a.pause > MaxPause {
		c.reportf(at.field("pause"), "a pause is at most %v: for longer, use a wait action", MaxPause)
	}
	c.checkContent(at, a)
	return a
}

func (c *compiler) checkParts(at path, s Send) {
	choices := len(s.Buttons) > 0 || s.Options != nil
	onText := countTrue(len(s.Buttons) > 0, s.Options != nil, s.Link != nil, s.Form != nil)
	alone := countTrue(len(s.Cards) > 0, s.Location != nil, s.Template != nil)
	switch {
	case onText+alone > 1:
		c.reportf(at, "a message has at most one of buttons, options, link, form, cards, location and template")
	case s.Media != nil && (alone > 0 || s.Form != nil):
		c.reportf(at.field("media"), "media goes only with text, options or a link")
	case s.Text == "" && (onText > 0 || alone == 0 && s.Media == nil):
		c.reportf(at.field("text"), "text is required")
	case !choices && (s.List || s.ListLabel != ""):
		c.reportf(at, "list and listLabel need buttons or options")
	}
}

// draw leaves the message's own options with the painter, as they may need paging.
func (a *sendAction) draw(p *painter) message.Content {
	p.listed(a.options) // first, as the text may take for granted that there are some
	content := message.Content{Text: p.text(a.text), PauseMS: a.pause.Milliseconds(), Typing: a.typing}
	if p.buttons(a.buttons); len(a.buttons) > 0 || a.options != nil {
		content.List = a.list
		if content.ListLabel = p.text(a.listLabel); isBlank(content.ListLabel) && p.r != nil {
			content.ListLabel = p.r.top().flow.locale.Phrase("options")
		}
	}
	for _, part := range a.parts {
		part(p, &content)
	}
	return content
}

func (a *sendAction) run(r *runner) error {
	m, options, err := paint(r, a.draw)
	switch {
	case errors.Is(err, errNoOptions) && a.options.onEmpty != nil:
		r.goTo(a.options.onEmpty, "empty")
		return nil
	case err != nil:
		return fmt.Errorf("send: %w", err)
	case isBlank(m.Text) && m.Media == nil && m.Cards == nil && m.Location == nil && m.Template == nil:
		return nil
	case r.Phase == phaseGlobal:
		return r.emit(m)
	}
	q := r.question()
	if len(options) == 0 {
		if len(q.Options) == 0 {
			q.Prompt = &m
		}
		return r.emit(m)
	}
	r.mark()
	if len(q.Options)+len(options) > 2*MaxOptions {
		q.Options = nil // the oldest lapse, or a loop of reminders would grow the state for ever
	}
	q.Prompt, q.First, q.Options = &m, len(q.Options), slices.Concat(q.Options, options)
	q.Paged, q.Page = a.options != nil && len(options) > maxRows, 0
	return r.emit(r.show(q))
}
