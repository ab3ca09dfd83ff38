package message

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Stand-ins for what a channel demands and the author left out. They suit any language.
const (
	defaultBody  = "👇"
	defaultLabel = "Menu"
)

// Fit degrades and splits content, so that each result is exactly one call to a
// channel of the given type. Every word is kept; content with none gives no result.
func Fit(c Content, channelType string) []Content {
	f := fitter{can: capabilitiesOf(channelType)}
	f.content(c)
	if len(f.calls) > 0 {
		f.calls[0].PauseMS, f.calls[0].Typing = c.PauseMS, c.Typing
	}
	return f.calls
}

// Limits says in plain words what WhatsApp cannot show as it was written.
func Limits(c Content) []string {
	f := fitter{can: capabilitiesOf("whatsapp")}
	f.content(c)
	return f.notes
}

type fitter struct {
	can   capabilities
	calls []Content
	notes []string
	// offered counts the options so far: numbers run on from one card to the next.
	offered int
}

func (f *fitter) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(f.notes, note) {
		f.notes = append(f.notes, note)
	}
}

func (f *fitter) content(c Content) {
	lead := Content{Text: c.Text, Media: c.Media, Link: c.Link, Form: c.Form}
	options := Content{Buttons: c.Buttons, List: c.List, ListLabel: c.ListLabel}
	if len(c.Cards) == 0 && c.Form == nil {
		lead.Buttons, lead.List, lead.ListLabel = c.Buttons, c.List, c.ListLabel
		options.Buttons = nil
	}
	f.message(lead)
	f.location(c.Location)
	f.template(c.Template)
	for _, card := range c.Cards {
		f.message(f.card(card, c.ListLabel))
	}
	f.message(options)
}

func (f *fitter) card(card Card, listLabel string) Content {
	title := strings.TrimSpace(card.Title)
	if title != "" {
		title = f.can.bold + title + f.can.bold
	}
	c := Content{Text: join("\n", title, card.Text), Buttons: card.Buttons, Link: card.Link, ListLabel: listLabel}
	if card.ImageURL != "" {
		c.Media = &Media{Kind: "image", URL: card.ImageURL}
	}
	return c
}

// message fits a text with its media, its link, and either options or a form.
func (f *fitter) message(c Content) {
	if c.Media != nil {
		if _, taken := f.can.media[c.Media.Kind]; !taken {
			f.note("media of the kind %q is sent as its URL", c.Media.Kind)
			c.Text, c.Media = join("\n\n", c.Text, c.Media.summary()), nil
		}
	}
	if c.Link != nil && !f.linkIsButton(c) {
		c.Text, c.Link = join("\n\n", c.Text, c.Link.summary()), nil
	}
	switch {
	case len(c.Buttons) > 0:
		f.options(c)
	case c.Link != nil:
		f.interactive(Content{Text: c.Text, Media: c.Media, Link: c.Link}, f.can.body, true)
	case c.Form != nil:
		f.form(c)
	default:
		f.captioned(c.Text, c.Media)
	}
}

func (f *fitter) linkIsButton(c Content) bool {
	switch title := c.Link.Title; {
	case blank(title):
	case len(c.Buttons) > 0 || c.Form != nil:
		f.note("a link cannot be a button beside options or a form, so it is written in the text")
	case !within(title, f.can.linkLabel):
		f.note("the link's title %q is longer than %d characters, so the link is written in the text", title, f.can.linkLabel)
	default:
		return true
	}
	return false
}

func (f *fitter) form(c Content) {
	if f.can.formLabel == 0 {
		f.captioned(join("\n\n", c.Text, c.Form.Button), c.Media)
		return
	}
	form := *c.Form
	c.Text, form.Button = f.label(c.Text, form.Button, f.can.formLabel)
	f.interactive(Content{Text: c.Text, Media: c.Media, Form: &form}, f.can.body, false)
}

// label cuts a button's label to the limit, and then writes it whole below the text.
func (f *fitter) label(text, label string, limit int) (newText, newLabel string) {
	label = cmp.Or(oneLine(label), defaultLabel)
	if within(label, limit) {
		return text, label
	}
	f.note("the label %q is longer than %d characters, so it is cut, and written whole in the text", label, limit)
	return join("\n\n", text, label), shorten(label, limit)
}

// interactive sends ahead whatever of the media and the text cannot go with the thing to tap.
func (f *fitter) interactive(c Content, bodyLimit int, takesHeader bool) {
	if c.Media != nil && (!takesHeader || !f.can.media[c.Media.Kind].header) {
		f.calls = append(f.calls, Content{Media: c.Media})
		c.Media = nil
	}
	if blank(c.Text) {
		c.Text = defaultBody
	}
	if !within(c.Text, bodyLimit) {
		f.note("the text above a button is longer than %d characters, so its start goes as a message before", bodyLimit)
		var start string
		start, c.Text = splitEnd(c.Text, bodyLimit)
		f.text(start)
	}
	f.calls = append(f.calls, c)
}

func (f *fitter) captioned(text string, media *Media) {
	if media == nil {
		f.text(text)
		return
	}
	if blank(text) {
		text = ""
	}
	if limit := f.can.media[media.Kind].caption; !within(text, limit) {
		if limit > 0 {
			f.note("the caption is longer than %d characters, so it goes as a message before", limit)
		}
		f.text(text)
		text = ""
	}
	f.calls = append(f.calls, Content{Text: text, Media: media})
}

func (f *fitter) text(text string) {
	if !within(text, f.can.text) {
		f.note("the text is longer than %d characters, so it is split into several messages", f.can.text)
	}
	for piece := range split(text, f.can.text) {
		f.calls = append(f.calls, Content{Text: piece})
	}
}

func (f *fitter) location(place *Location) {
	switch {
	case place == nil:
	case f.can.location:
		f.calls = append(f.calls, Content{Location: place})
	default:
		f.text(place.summary())
	}
}

func (f *fitter) template(original *Template) {
	switch {
	case original == nil:
	case f.can.template:
		t := *original
		t.Header, t.Body = f.parameters(t.Header), f.parameters(t.Body)
		f.calls = append(f.calls, Content{Template: &t})
	default:
		f.text(original.summary())
	}
}

// parameters removes the newlines, tabs and runs of spaces for which Meta refuses a template.
func (f *fitter) parameters(original []Parameter) []Parameter {
	parameters := slices.Clone(original)
	for i, p := range parameters {
		if strings.Contains(strings.TrimSpace(p.Text), "\n") {
			f.note("a template's parameter cannot have line breaks, so they become spaces")
		}
		parameters[i].Text = oneLine(p.Text)
	}
	return parameters
}
