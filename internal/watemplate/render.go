package watemplate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/message"
)

// Rendered is a template as the customer sees it.
type Rendered struct {
	Header      string           `json:"header,omitempty"`
	HeaderMedia *message.Media   `json:"headerMedia,omitempty"`
	Body        string           `json:"body"`
	Footer      string           `json:"footer,omitempty"`
	Buttons     []RenderedButton `json:"buttons,omitempty"`
}

// RenderedButton is one of its buttons.
type RenderedButton struct {
	// Type is Meta's: QUICK_REPLY, URL, PHONE_NUMBER, …
	Type  string `json:"type"`
	Title string `json:"title"`
	// Payload is what a tap on a quick reply brings back.
	Payload string `json:"payload,omitempty"`
	URL     string `json:"url,omitempty"`
	Phone   string `json:"phone,omitempty"`
}

// Text joins the header, the body and the footer.
func (r Rendered) Text() string {
	return strings.Join(slices.DeleteFunc([]string{r.Header, r.Body, r.Footer}, func(s string) bool { return s == "" }), "\n\n")
}

// Render fills a stored template's components with a message's values. The
// error names each value that is missing or left over, for which Meta would
// refuse the message; the result is then filled as far as it can be.
func Render(components string, values message.Template) (Rendered, error) {
	var parts []component
	if json.Unmarshal([]byte(components), &parts) != nil || len(parts) == 0 {
		return Rendered{}, errors.New("the template's text is not known: sync the templates")
	}
	var r Rendered
	var buttons []button
	format := ""
	for _, part := range parts {
		switch strings.ToUpper(part.Type) {
		case typeHeader:
			r.Header, format = part.Text, strings.ToLower(part.Format)
		case typeBody:
			r.Body = part.Text
		case typeFooter:
			r.Footer = part.Text
		case typeButtons:
			buttons = part.Buttons
		}
	}
	var headerErr, mediaErr, bodyErr, buttonsErr error
	r.Header, headerErr = fill("the header", r.Header, values.Header)
	r.HeaderMedia, mediaErr = headerMedia(format, values.HeaderMedia)
	r.Body, bodyErr = fill("the body", r.Body, values.Body)
	r.Buttons, buttonsErr = fillButtons(buttons, values.Buttons)
	return r, errors.Join(headerErr, mediaErr, bodyErr, buttonsErr)
}

// fill goes over the text once, so that braces in a value stay as they are.
func fill(part, text string, parameters []message.Parameter) (string, error) {
	var errs []error
	names, values := variables(text), map[string]string{}
	for i, p := range parameters {
		name := cmp.Or(p.Name, strconv.Itoa(i+1))
		if values[name] = p.Text; !slices.Contains(names, name) {
			errs = append(errs, fmt.Errorf("%s has no {{%s}}", part, name))
		}
	}
	for _, name := range names {
		if values[name] == "" {
			errs = append(errs, fmt.Errorf("%s needs a value for {{%s}}", part, name))
		}
	}
	return variablePattern.ReplaceAllStringFunc(text, func(variable string) string {
		return cmp.Or(values[strings.Trim(variable, "{}")], variable)
	}), errors.Join(errs...)
}

func headerMedia(format string, given *message.Media) (*message.Media, error) {
	switch takesFile := format == "image" || format == "video" || format == "document"; {
	case takesFile && (given == nil || given.Kind != format):
		return nil, fmt.Errorf("the header needs a file of the kind %s", format)
	case !takesFile && given != nil:
		return nil, errors.New("the header takes no file")
	}
	return given, nil
}

func fillButtons(buttons []button, values []message.TemplateButton) (rendered []RenderedButton, err error) {
	if len(values) > len(buttons) {
		err = fmt.Errorf("there are values for %d buttons, and the template has %d", len(values), len(buttons))
	}
	for i, b := range buttons {
		var given message.TemplateButton
		if i < len(values) {
			given = values[i]
		}
		r := RenderedButton{Type: strings.ToUpper(b.Type), Title: b.Text, URL: b.URL, Phone: b.Phone}
		if r.Type == quickReply {
			r.Payload = cmp.Or(given.Payload, b.Text)
		} else if given.Payload != "" {
			err = errors.Join(err, fmt.Errorf("button %d is no quick reply, and takes no payload", i+1))
		}
		switch start, _, takesEnd := strings.Cut(b.URL, "{{"); {
		case takesEnd && given.URL != "":
			r.URL = start + given.URL
		case takesEnd:
			err = errors.Join(err, fmt.Errorf("button %d needs the end of its URL", i+1))
		case given.URL != "":
			err = errors.Join(err, fmt.Errorf("button %d takes no URL", i+1))
		}
		rendered = append(rendered, r)
	}
	return rendered, err
}
