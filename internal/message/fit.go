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
	for i := range f.calls {
		call := &f.calls[i]
		if i == 0 {
			call.PauseMS, call.Typing, call.Quote = c.PauseMS, c.Typing, c.Quote
		}
		call.ExpiresMS = c.ExpiresMS
		call.Preview = c.Preview && f.can.preview && call.Type() == "text" && strings.Contains(call.Text, "://")
	}
	return f.calls
}

// Limits says in plain words what a type of channel cannot show as it was written.
func Limits(c Content, channelType string) []string {
	f := fitter{can: capabilitiesOf(channelType)}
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

// body is the words and the file of a message, without anything to tap.
func (c Content) body() Content {
	return Content{Header: c.Header, Text: c.Text, Footer: c.Footer, Media: c.Media}
}

func (f *fitter) content(c Content) {
	f.reaction(c)
	if f.can.whole {
		f.whole(c)
		return
	}
	lead := c.body()
	lead.Link, lead.Form = c.Link, c.Form
	options := Content{Buttons: c.Buttons, List: c.List, ListLabel: c.ListLabel}
	if len(c.Cards) == 0 && c.Form == nil && c.Pix == nil {
		lead.Buttons, lead.List, lead.ListLabel = c.Buttons, c.List, c.ListLabel
		options.Buttons = nil
	}
	if c.Pix != nil {
		f.pix(lead, *c.Pix)
	} else {
		f.message(lead)
	}
	f.location(c.Location)
	f.template(c.Template)
	f.contacts(c.Contacts)
	f.cards(c.Cards, c.ListLabel)
	f.message(options)
}

// whole is for a channel that draws a message as it was written, but for what is WhatsApp's alone.
func (f *fitter) whole(c Content) {
	c = f.unframe(f.takeMedia(c))
	if c.Form != nil {
		c.Text = join("\n\n", c.Text, f.formAsText(*c.Form))
	}
	if c.Template != nil {
		c.Text = join("\n\n", c.Text, f.templateAsText(*c.Template))
	}
	if c.Pix != nil {
		c.Text, c.Pix = join("\n\n", c.Text, c.Pix.Order.summary()), &Pix{Code: c.Pix.Code}
	}
	call := Content{
		Text: c.Text, Media: c.Media, Buttons: c.Buttons, List: c.List, ListLabel: c.ListLabel,
		Link: c.Link, Cards: c.Cards, Location: c.Location, Pix: c.Pix, Contacts: c.Contacts,
	}
	if call.Type() != "text" || !blank(call.Text) {
		f.calls = append(f.calls, call)
	}
}

// message fits a text with its media, its link, and either options or a form.
func (f *fitter) message(c Content) {
	c = f.takeMedia(c)
	if c.Link != nil && !f.linkIsButton(c) {
		c.Text, c.Link = join("\n\n", c.Text, c.Link.summary()), nil
	}
	switch call := c.body(); {
	case len(c.Buttons) > 0:
		f.options(c)
	case c.Link != nil:
		call.Link = c.Link
		f.interactive(call, f.can.body, true)
	case c.Form != nil:
		f.form(call, *c.Form)
	default:
		f.captioned(call)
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
func (f *fitter) interactive(c Content, bodyLimit int, takesMedia bool) {
	if c.Media != nil && (!takesMedia || !f.can.media[c.Media.Kind].header) {
		f.calls = append(f.calls, Content{Media: c.Media})
		c.Media = nil
	}
	c = f.frame(c, bodyLimit)
	if blank(c.Text) {
		c.Text = defaultBody
	}
	if !f.can.unit.within(c.Text, bodyLimit) {
		f.note("the text above a button is longer than %d %s, so its start goes as a message before", bodyLimit, f.can.unit)
		var start string
		start, c.Text = f.can.unit.splitEnd(c.Text, bodyLimit)
		f.text(start)
	}
	f.calls = append(f.calls, c)
}

// frame keeps the header and the footer of a thing to tap, if there is room for them.
func (f *fitter) frame(c Content, bodyLimit int) Content {
	c.Header, c.Footer = oneLine(c.Header), oneLine(c.Footer)
	if f.can.frame > 0 && (!within(c.Header, f.can.frame) || !within(c.Footer, f.can.frame)) {
		f.note("a header or footer of more than %d characters is written in the text", f.can.frame)
	}
	if !within(c.Footer, f.can.frame) {
		c.Text, c.Footer = join("\n\n", c.Text, c.Footer), ""
	}
	// Above the end of a text that is split, a header would be out of place.
	if c.Header != "" && (c.Media != nil || !within(c.Header, f.can.frame) || !f.can.unit.within(c.Text, bodyLimit)) {
		c.Text, c.Header = join("\n\n", f.bold(c.Header), c.Text), ""
	}
	return c
}

// unframe writes the header and the footer into the text.
func (f *fitter) unframe(c Content) Content {
	if c.Header != "" || c.Footer != "" {
		c.Text, c.Header, c.Footer = join("\n\n", f.bold(c.Header), c.Text, c.Footer), "", ""
	}
	return c
}

func (f *fitter) bold(text string) string {
	if blank(text) {
		return ""
	}
	return f.can.bold + strings.TrimSpace(text) + f.can.bold
}

func (f *fitter) text(text string) {
	if !f.can.unit.within(text, f.can.text) {
		f.note("the text is longer than %d %s, so it is split into several messages", f.can.text, f.can.unit)
	}
	for piece := range f.can.unit.split(text, f.can.text) {
		f.calls = append(f.calls, Content{Text: piece})
	}
}
