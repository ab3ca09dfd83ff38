package message

import (
	"slices"
	"strings"
)

// The parts of a message that not every channel has, and the text that stands in for each.

func (f *fitter) reaction(c Content) {
	switch {
	case blank(c.Reaction):
	case f.can.reaction && c.Quote != "":
		f.calls = append(f.calls, Content{Reaction: c.Reaction})
	default:
		f.calls = append(f.calls, Content{Text: c.Reaction})
	}
}

func (f *fitter) location(place *Location) {
	switch {
	case place == nil:
	case f.can.location:
		f.calls = append(f.calls, Content{Location: place})
	default:
		onMap := "https://www.google.com/maps?q=" + degrees(place.Latitude) + "," + degrees(place.Longitude)
		f.text(join("\n", place.Name, place.Address, onMap))
	}
}

func (f *fitter) contacts(cards []ContactCard) {
	if f.can.contacts > 0 {
		for some := range slices.Chunk(cards, f.can.contacts) {
			f.calls = append(f.calls, Content{Contacts: some})
		}
		return
	}
	var paragraphs []string
	for _, card := range cards {
		paragraphs = append(paragraphs, join("\n", card.Name, card.Phone, card.Email))
	}
	f.text(join("\n\n", paragraphs...))
}

// pix sends a payment or, failing that, the code by itself: a phone copies only whole messages.
func (f *fitter) pix(lead Content, pix Pix) {
	if pix.Order == nil || f.can.orderItem == 0 {
		lead.Text = join("\n\n", lead.Text, pix.Order.summary())
		f.message(lead)
		f.text(pix.Code)
		return
	}
	// A payment has no header of text, and no other button.
	lead.Text, lead.Header = join("\n\n", f.bold(lead.Header), lead.Text), ""
	if lead.Media != nil || lead.Link != nil || lead.Form != nil {
		f.message(lead)
		lead = Content{}
	}
	order := *pix.Order
	lead.Text, order.Item = f.label(lead.Text, order.Item, f.can.orderItem)
	lead.Pix = &Pix{Code: pix.Code, Order: &order}
	f.interactive(lead, f.can.body, false)
}

func (f *fitter) form(call Content, form Form) {
	if f.can.formLabel == 0 {
		call.Text = join("\n\n", call.Text, f.formAsText(form))
		f.captioned(call)
		return
	}
	call.Text, form.Button = f.label(call.Text, form.Button, f.can.formLabel)
	call.Form = &form
	f.interactive(call, f.can.body, false)
}

func (f *fitter) formAsText(form Form) string {
	f.note("a form cannot be opened, so only its text is sent")
	return form.Button
}

func (f *fitter) template(original *Template) {
	switch {
	case original == nil:
	case f.can.template:
		t := *original
		t.Header, t.Body = f.parameters(t.Header), f.parameters(t.Body)
		f.calls = append(f.calls, Content{Template: &t})
	default:
		f.text(f.templateAsText(*original))
	}
}

func (f *fitter) templateAsText(t Template) string {
	f.note("there are no templates, so only the name and the values of this one are sent")
	return t.summary()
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
