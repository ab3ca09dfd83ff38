package campaigns

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/watemplate"
)

// A form is a template with its parameters compiled. A parameter that was left out is nil.
type form struct {
	template              store.Template
	blanks                watemplate.Blanks
	header, body, buttons []*flow.Formula
	media                 *flow.Formula
}

// A letter is a form filled for one person.
type letter struct {
	values message.Template
	text   string
}

// compile finds what is wrong whoever the recipient is. A missing parameter is not that: a draft may lack some.
func compile(spec CampaignSpec, template store.Template) (form, []flow.Problem) {
	formulas := flow.NewFormulas("", spec.Timezone, []string{"row"}).WithContact()
	one := func(source string, at ...string) *flow.Formula {
		if strings.TrimSpace(source) == "" {
			return nil
		}
		return new(formulas.Text(append([]string{"parameters"}, at...), source))
	}
	all := func(part string, sources []string, wanted int) []*flow.Formula {
		if len(sources) > wanted {
			formulas.Reportf([]string{"parameters", part}, "the template takes %d, and there are %d", wanted, len(sources))
		}
		compiled := make([]*flow.Formula, wanted)
		for i, source := range sources[:min(wanted, len(sources))] {
			compiled[i] = one(source, part, strconv.Itoa(i))
		}
		return compiled
	}
	p, blanks := spec.Parameters, watemplate.BlanksOf(template.Components)
	f := form{
		template: template, blanks: blanks, media: one(p.HeaderMedia, "headerMedia"),
		header: all("header", p.Header, len(blanks.Header)), body: all("body", p.Body, len(blanks.Body)), buttons: all("buttons", p.Buttons, len(blanks.Links)),
	}
	if f.media != nil && blanks.MediaKind == "" {
		formulas.Reportf([]string{"parameters", "headerMedia"}, "the template's header takes no file")
	}
	return f, formulas.Problems()
}

// fill gives as much of the letter as it can, and an error if Meta would refuse it.
func (f form) fill(row flow.Values, env flow.Env) (letter, error) {
	var failure error
	scope := flow.Values{"row": map[string]any(row)}
	text := func(formula *flow.Formula) string {
		if formula == nil {
			return ""
		}
		value, err := formula.Evaluate(scope, env)
		failure = cmp.Or(failure, err)
		written, _ := value.(string)
		// Meta refuses line breaks, tabs and runs of spaces.
		return strings.Join(strings.Fields(written), " ")
	}
	parameters := func(names []string, formulas []*flow.Formula) (filled []message.Parameter) {
		for i, name := range names {
			if _, err := strconv.Atoi(name); err == nil {
				name = ""
			}
			filled = append(filled, message.Parameter{Name: name, Text: text(formulas[i])})
		}
		return filled
	}
	values := message.Template{
		Name: f.template.Name, Language: f.template.Language, Header: parameters(f.blanks.Header, f.header), Body: parameters(f.blanks.Body, f.body),
	}
	for i, isLink := range f.blanks.Links {
		button := message.TemplateButton{Payload: text(f.buttons[i])}
		if isLink {
			button = message.TemplateButton{URL: button.Payload}
		}
		values.Buttons = append(values.Buttons, button)
	}
	if address := text(f.media); address != "" {
		var err error
		values.HeaderMedia, err = mediaAt(f.blanks.MediaKind, address)
		failure = cmp.Or(failure, err)
	}
	rendered, err := watemplate.Render(f.template.Components, values)
	if err != nil {
		failure = cmp.Or(failure, errors.New(strings.ReplaceAll(err.Error(), "\n", "; ")))
	}
	return letter{values, rendered.Text()}, failure
}

func mediaAt(kind, address string) (*message.Media, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" || parsed.Host == "" {
		return nil, fmt.Errorf("the header's file needs a web address, and %.80q is none", address)
	}
	media := &message.Media{Kind: kind, URL: address}
	if kind == "document" {
		media.Filename = path.Base(parsed.Path)
	}
	return media, nil
}

func rowOf(r store.Recipient) (row flow.Values) {
	_ = json.Unmarshal([]byte(cmp.Or(r.Data, "{}")), &row) // we wrote it
	return row
}

// nameIn is what a contact that a campaign brings into being is called.
func nameIn(row flow.Values) string {
	for _, key := range []string{"nome", "name", "nombre"} {
		if name, _ := row[key].(string); name != "" {
			return name
		}
	}
	return ""
}
