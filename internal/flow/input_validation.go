package flow

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/flow/answer"
)

const inputTypes = "text, number, date, email, phone, cpf, cnpj, cep, regex, choice, media, location, form"

type validation struct {
	kind        string
	pattern     *regexp.Regexp
	least, most *float64
}

func (c *compiler) validation(at path, w Wait) validation {
	v := validation{kind: w.Type}
	if w.Type != "" && !slices.Contains(strings.Split(inputTypes, ", "), w.Type) {
		c.reportf(at.field("type"), "there is no input of type %q: the types are %s", w.Type, inputTypes)
	}
	if (w.Type == "regex") != (w.Pattern != "") {
		c.reportf(at.field("pattern"), "type: regex and pattern go together")
	} else if w.Pattern != "" {
		_, err := regexp.Compile(w.Pattern) // alone first, so that an error quotes only what the author wrote
		if err == nil {
			v.pattern, err = regexp.Compile(`^(?:` + w.Pattern + `)$`)
		}
		if err != nil {
			c.reportf(at.field("pattern"), "%v", err)
		}
	}
	if w.Min != nil {
		v.least = new(*w.Min)
	}
	if w.Max != nil {
		v.most = new(*w.Max)
	}
	switch {
	case (w.Min != nil || w.Max != nil) && w.Type != "number" && w.Type != "text":
		c.reportf(at, "min and max are for the types number and text")
	case w.Min != nil && w.Max != nil && *w.Min > *w.Max:
		c.reportf(at.field("min"), "min is more than max")
	}
	return v
}

// takesNumbers is false where a typed 1 is more likely an answer than the first option.
func (v validation) takesNumbers() bool { return v.kind == "" || v.kind == "choice" }

// read gives the value of the customer's message, if it is valid.
func (v validation) read(r *runner) (value any, valid bool) {
	h, q := r.Heard, r.state.Question
	if h.Picked > 0 && q != nil && h.Picked <= len(q.Options) {
		return v.readOption(r, q.Options[h.Picked-1]), true
	}
	switch v.kind {
	case "":
		if h.Choice != "" {
			return h.Choice, true
		}
		return h.Text, true
	case "choice":
		// With no options on offer, it answers a template.
		return h.Choice, h.Choice != "" && (q == nil || len(q.Options) == 0)
	case "media", "location", "form":
		return h.More[v.kind], h.More[v.kind] != nil
	}
	return v.parse(r, h.Text)
}

func (v validation) readOption(r *runner, o option) any {
	if v.takesNumbers() {
		if item, listed := o.Item[itemName]; listed {
			return item
		}
		return cmp.Or(o.Value, o.ID)
	}
	for _, text := range []string{cmp.Or(o.Value, o.ID), o.Title} {
		if value, valid := v.parse(r, text); valid {
			return value
		}
	}
	return nil
}

func (v validation) parse(r *runner, text string) (value any, valid bool) {
	text = strings.TrimSpace(text)
	switch region := r.top().flow.locale; v.kind {
	case "text":
		return text, text != "" && v.within(float64(utf8.RuneCountInString(text)))
	case "regex":
		return text, text != "" && v.pattern.MatchString(text)
	case "number":
		number, ok := answer.Number(text, region)
		return number, ok && v.within(number)
	case "date":
		return answer.Date(text, region, r.now())
	case "email":
		return answer.Email(text)
	case "phone":
		return answer.Phone(text, region)
	case "cpf":
		return answer.CPF(text)
	case "cnpj":
		return answer.CNPJ(text)
	case "cep":
		return answer.CEP(text)
	}
	return nil, false
}

func (v validation) within(number float64) bool {
	return (v.least == nil || number >= *v.least) && (v.most == nil || number <= *v.most)
}
