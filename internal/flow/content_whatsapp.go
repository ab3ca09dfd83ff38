package flow

import (
	"cmp"

	"github.com/flowai/flowai/internal/message"
)

// Template is a message that WhatsApp has approved, with values for its placeholders.
type Template struct {
	Name        string           `json:"name"`
	Language    string           `json:"language" jsonschema_description:"As the template was approved, such as pt_BR."`
	Header      []Placeholder    `json:"header,omitempty"`
	HeaderMedia *Media           `json:"headerMedia,omitempty"`
	Body        []Placeholder    `json:"body,omitempty"`
	Buttons     []TemplateButton `json:"buttons,omitempty" jsonschema_description:"Values for its buttons, by position."`
}

// Placeholder fills one of a template's: by name, or else by position. Its short form is the text.
type Placeholder struct {
	Name string `json:"name,omitempty"`
	Text string `json:"text"`
}

type placeholderFields Placeholder

// MarshalJSON writes the shortest form.
func (p Placeholder) MarshalJSON() ([]byte, error) {
	return marshalTextOr(p.Text, placeholderFields{Text: p.Text}, placeholderFields(p))
}

// UnmarshalJSON reads text or an object.
func (p *Placeholder) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &p.Text, (*placeholderFields)(p))
}

// TemplateButton is a quick reply's payload, or the end of a link's URL.
type TemplateButton struct {
	Payload string `json:"payload,omitempty"`
	URL     string `json:"url,omitempty"`
}

// Form opens a WhatsApp Flow.
type Form struct {
	FlowID string `json:"flowId" jsonschema:"oneof_type=string;integer"`
	Button string `json:"button" jsonschema_description:"The label that opens it."`
	Screen string `json:"screen,omitempty"`
	Token  string `json:"token,omitempty" jsonschema_description:"Comes back with the answers. By default, the block's name."`
	Data   Values `json:"data,omitempty" jsonschema_description:"For the first screen. Text is an expression."`
}

func (c *compiler) approvedTemplate(at path, t Template) drawing[*message.Template] {
	name, language := c.template(at.field("name"), t.Name), c.template(at.field("language"), t.Language)
	header, body := c.placeholders(at.field("header"), t.Header), c.placeholders(at.field("body"), t.Body)
	media := c.media(at.field("headerMedia"), t.HeaderMedia)
	if len(t.Header) > 0 && t.HeaderMedia != nil {
		c.reportf(at, "give header or headerMedia, not both")
	}
	var payloads, urls []template
	for i, b := range t.Buttons {
		at := at.field("buttons").index(i)
		if b.Payload != "" && b.URL != "" {
			c.reportf(at, "give payload or url, not both")
		}
		payloads = append(payloads, c.optionalTemplate(at.field("payload"), b.Payload))
		urls = append(urls, c.optionalTemplate(at.field("url"), b.URL))
	}
	return func(p *painter) *message.Template {
		filled := &message.Template{
			Name: p.required("the template's name", name), Language: p.required("the template's language", language),
			Header: header(p), HeaderMedia: media(p), Body: body(p),
		}
		for i := range payloads {
			filled.Buttons = append(filled.Buttons, message.TemplateButton{Payload: p.text(payloads[i]), URL: p.text(urls[i])})
		}
		return filled
	}
}

func (c *compiler) placeholders(at path, written []Placeholder) drawing[[]message.Parameter] {
	var names []string
	var texts []template
	for i, p := range written {
		if (p.Name == "") != (written[0].Name == "") {
			c.reportf(at.index(i), "name all of the placeholders, or none")
		}
		names, texts = append(names, p.Name), append(texts, c.template(at.index(i).field("text"), p.Text))
	}
	return func(p *painter) []message.Parameter {
		var filled []message.Parameter
		for i, name := range names {
			filled = append(filled, message.Parameter{Name: name, Text: p.required("a placeholder of the template", texts[i])})
		}
		return filled
	}
}

func (c *compiler) form(at path, f Form) drawing[*message.Form] {
	id, label := c.template(at.field("flowId"), f.FlowID), c.template(at.field("button"), f.Button)
	screen, token := c.optionalTemplate(at.field("screen"), f.Screen), c.optionalTemplate(at.field("token"), f.Token)
	data := c.assignments(at.field("data"), f.Data)
	if len(f.Data) > 0 && f.Screen == "" {
		c.reportf(at.field("data"), "data needs screen")
	}
	return func(p *painter) *message.Form {
		form := &message.Form{
			FlowID: p.required("the form's flowId", id), Button: p.required("the form's button", label),
			Screen: p.text(screen), Token: p.text(token), Data: p.values(data),
		}
		if p.r != nil {
			form.Token = cmp.Or(form.Token, p.r.top().Block)
		}
		return form
	}
}
