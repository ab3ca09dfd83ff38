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
	Text      string        `json:"text,omitempty" jsonschema_description:"The text. {{ }} holds an expression."`
	Header    string        `json:"header,omitempty" jsonschema_description:"A short line above the text."`
	Footer    string        `json:"footer,omitempty" jsonschema_description:"A short line below the text."`
	Preview   bool          `json:"preview,omitempty" jsonschema_description:"Show a preview of the first web address in the text."`
	Media     *Media        `json:"media,omitempty" jsonschema_description:"A file: at a public URL, or one that a customer sent."`
	Buttons   []Button      `json:"buttons,omitempty" jsonschema:"maxItems=200" jsonschema_description:"Options that the customer can choose."`
	Options   *Options      `json:"options,omitempty" jsonschema_description:"Options made from a list."`
	List      bool          `json:"list,omitempty" jsonschema_description:"Show even a few options as a list."`
	ListLabel string        `json:"listLabel,omitempty" jsonschema_description:"The label of the button that opens the list."`
	Link      *Link         `json:"link,omitempty" jsonschema_description:"A button that opens a web page."`
	Cards     []Card        `json:"cards,omitempty" jsonschema_description:"A row of offers."`
	Location  *Location     `json:"location,omitempty" jsonschema_description:"A place on a map."`
	Template  *Template     `json:"template,omitempty" jsonschema_description:"A message that WhatsApp has approved."`
	Form      *Form         `json:"form,omitempty" jsonschema_description:"A WhatsApp Flow."`
	Contacts  []ContactCard `json:"contacts,omitempty" jsonschema_description:"People to save in an address book."`
	Pix       *Pix          `json:"pix,omitempty" jsonschema_description:"A Pix code to pay."`
	Reaction  string        `json:"reaction,omitempty" jsonschema_description:"An emoji to put on the customer's message."`
	Quote     bool          `json:"quote,omitempty" jsonschema_description:"Show the message as a reply to the customer's."`
	Expires   string        `json:"expires,omitempty" jsonschema_description:"How long the message is worth sending, such as 10m. After that it fails instead of arriving late."`
	Pause     string        `json:"pause,omitempty" jsonschema_description:"A delay before the message, such as 2s."`
	Typing    bool          `json:"typing,omitempty" jsonschema_description:"Show typing during the pause."`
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
	text, listLabel              template
	header, footer, reaction     template
	buttons                      []button
	options                      *listedOptions
	list, typing, preview, quote bool
	pause, expires               time.Duration
	// parts draw whatever else the message has.
	parts []func(*painter, *message.Content)
}

func (c *compiler) send(at path, s Send) *sendAction {
	c.checkParts(at, s)
	a := &sendAction{
		text:      c.optionalTemplate(at.field("text"), s.Text),
		header:    c.optionalTemplate(at.field("header"), s.Header),
		footer:    c.optionalTemplate(at.field("footer"), s.Footer),
		reaction:  c.reaction(at.field("reaction"), s.Reaction),
		expires:   c.duration(at.field("expires"), s.Expires),
		listLabel: c.optionalTemplate(at.field("listLabel"), s.ListLabel),
		buttons:   c.buttons(at.field("buttons"), s.Buttons),
		options:   c.options(at.field("options"), s.Options),
		pause:     c.duration(at.field("pause"), s.Pause),
		parts:     c.parts(at, s),
		list:      s.List,
		typing:    s.Typing,
		preview:   s.Preview,
		quote:     s.Quote || s.Reaction != "",
	}
	if a.expires > 0 && a.expires <= a.pause {
		c.reportf(at.field("expires"), "the message would expire during its pause")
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
	alone := countTrue(len(s.Cards) > 0, s.Location != nil, s.Template != nil, len(s.Contacts) > 0, s.Pix != nil)
	switch {
	case s.Reaction != "":
		if onText+alone > 0 || s.Media != nil || s.Text+s.Header+s.Footer != "" {
			c.reportf(at.field("reaction"), "a reaction is a message of its own: send the rest in another")
		}
	case onText+alone > 1:
		c.reportf(at, "a message has at most one of buttons, options, link, form, cards, location, template, contacts and pix")
	case s.Media != nil && (alone > 0 || s.Form != nil):
		c.reportf(at.field("media"), "media goes only with text, options or a link")
	case s.Text == "" && (onText > 0 || alone == 0 && s.Media == nil):
		c.reportf(at.field("text"), "text is required")
	case s.Text == "" && (s.Header != "" || s.Footer != "" || s.Preview):
		c.reportf(at.field("text"), "header, footer and preview need text")
	case !choices && (s.List || s.ListLabel != ""):
		c.reportf(at, "list and listLabel need buttons or options")
	}
}

// draw leaves the message's own options with the painter, as they may need paging.
func (a *sendAction) draw(p *painter) message.Content {
	p.listed(a.options) // first, as the text may take for granted that there are some
	content := message.Content{
		Header: p.text(a.header), Text: p.text(a.text), Footer: p.text(a.footer), Preview: a.preview, Reaction: p.emoji(a.reaction),
		ExpiresMS: a.expires.Milliseconds(), PauseMS: a.pause.Milliseconds(), Typing: a.typing,
	}
	if a.quote && p.r != nil {
		content.Quote = p.r.Heard.ID
	}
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

// worthSending is false for a text that rendered blank, and for a reaction in a turn that no message began.
func worthSending(c message.Content) bool {
	if c.Reaction != "" {
		return c.Quote != ""
	}
	return !isBlank(c.Text) || c.Media != nil || c.Cards != nil || c.Location != nil || c.Template != nil || c.Contacts != nil || c.Pix != nil
}

func (a *sendAction) run(r *runner) error {
	m, options, err := paint(r, a.draw)
	switch {
	case errors.Is(err, errNoOptions) && a.options.onEmpty != nil:
		r.goTo(a.options.onEmpty, "empty")
		return nil
	case err != nil:
		return fmt.Errorf("send: %w", err)
	case !worthSending(m.Content):
		return nil
	case r.Phase == phaseGlobal, r.Phase == phaseClosing, m.Reaction != "": // no part of a question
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
