package sandbox

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// The Graph codes for a send that does not suit the account's templates.
const (
	codeTemplateCount    = 132000
	codeTemplateUnknown  = 132001
	codeTemplateFormat   = 132012
	codeTemplatePaused   = 132015
	codeTemplateDisabled = 132016
)

// useTemplate holds a well-formed send to the account's templates, if it has ever had any,
// and gives the message the texts that the customer sees.
func (s *Sandbox) useTemplate(number Number, body []byte, message *Message) *refusal {
	if message.Template == nil {
		return nil
	}
	var registered RegisteredTemplate
	s.templates.mu.Lock()
	_, strict := s.templates.byAccount[number.WabaID]
	if found := s.templates.find(number.WabaID, message.Template.Name, message.Template.Language); found != nil {
		registered = *found
	}
	s.templates.mu.Unlock()
	switch {
	case !strict:
		return nil
	case registered.Status == "PAUSED":
		return refuse(codeTemplatePaused, "the template is paused")
	case registered.Status == "DISABLED":
		return refuse(codeTemplateDisabled, "the template is disabled")
	case registered.Status != templateApproved:
		return refuse(codeTemplateUnknown, "template name (%s) does not exist in %s", message.Template.Name, message.Template.Language)
	}
	var request struct{ Template template }
	var parts []templatePart
	if json.Unmarshal(body, &request) != nil || json.Unmarshal(registered.Components, &parts) != nil {
		return refuse(codeInvalidParameter, "the registered template's components cannot be read")
	}
	return request.Template.fill(parts, message)
}

func (t template) fill(parts []templatePart, message *Message) (problem *refusal) {
	given := map[string][]parameter{}
	for _, c := range t.Components {
		name, _ := c.part() // read has accepted it
		given[name] = c.Parameters
	}
	take := func(name string) []parameter {
		defer delete(given, name)
		return given[name]
	}
	message.Buttons = nil
	for _, part := range parts {
		switch kind, format := strings.ToLower(part.Type), strings.ToLower(part.Format); {
		case kind == "header" && format != "text":
			if file := take(kind); len(file) != 1 || file[0].Type != format {
				problem = refuse(codeTemplateFormat, "the header needs a parameter of the type %s", format)
			}
		case kind == "header":
			message.Header, problem = fillPlaceholders(kind, part.Text, take(kind))
		case kind == "body":
			message.Text, problem = fillPlaceholders(kind, part.Text, take(kind))
		case kind == "footer":
			message.Footer = part.Text
		default:
			problem = part.fillButtons(take, message)
		}
		if problem != nil {
			return problem
		}
	}
	for name := range given {
		return refuse(codeTemplateCount, "the template has no %s", name)
	}
	return nil
}

func fillPlaceholders(part, text string, parameters []parameter) (string, *refusal) {
	wanted := placeholdersOf(text)
	// Meta writes the text of an authentication template, around its one code.
	if text == "" && len(parameters) == 1 {
		return parameters[0].Text, nil
	}
	if len(parameters) != len(wanted) {
		return "", refuse(codeTemplateCount, "%s: number of localizable_params (%d) does not match the expected number of params (%d)", part, len(parameters), len(wanted))
	}
	var names, pairs []string
	for i, p := range parameters {
		if name := cmp.Or(p.Name, strconv.Itoa(i+1)); p.Type == "text" {
			names, pairs = append(names, name), append(pairs, "{{"+name+"}}", p.Text)
		}
	}
	if slices.Sort(names); !slices.Equal(names, wanted) {
		return "", refuse(codeTemplateFormat, "%s: the parameters must be texts for %q", part, wanted)
	}
	return strings.NewReplacer(pairs...).Replace(text), nil
}

func (part templatePart) fillButtons(take func(string) []parameter, message *Message) *refusal {
	for i, b := range part.Buttons {
		var p parameter
		if given := take("button " + strconv.Itoa(i)); len(given) > 0 {
			p = given[0]
		}
		switch kind := strings.ToUpper(b.Type); {
		case kind == "QUICK_REPLY" && p.Type != "text":
			message.Buttons = append(message.Buttons, Button{ID: cmp.Or(p.Payload, b.Text), Title: b.Text})
		case kind == "OTP" || strings.Contains(b.URL, "{{"):
			if p.Type != "text" {
				return refuse(codeMissingParameter, "the button at index %d requires a text parameter", i)
			}
		case p.Type != "":
			return refuse(codeTemplateFormat, "the button at index %d takes no such parameter", i)
		}
	}
	return nil
}
