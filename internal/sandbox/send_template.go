package sandbox

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

const maxTemplateButtons = 10

var (
	templateNamePattern = regexp.MustCompile(`^[a-z0-9_]{1,512}$`)
	languagePattern     = regexp.MustCompile(`^[a-z]{2,3}(_[A-Z]{2,3})?$`)
)

type template struct {
	Name     string `json:"name"`
	Language struct {
		Code string `json:"code"`
	} `json:"language"`
	Components []component `json:"components"`
}

type component struct {
	Type       string      `json:"type"`
	SubType    string      `json:"sub_type"`
	Index      *int        `json:"index"`
	Parameters []parameter `json:"parameters"`
}

type parameter struct {
	Type    string `json:"type"`
	Name    string `json:"parameter_name"`
	Text    string `json:"text"`
	Payload string `json:"payload"`
	files
}

func (t template) read(message *Message) *refusal {
	if !templateNamePattern.MatchString(t.Name) || !languagePattern.MatchString(t.Language.Code) {
		return refuse(codeInvalidValue, "a template needs a name of a-z, 0-9 and _, and a language.code such as pt_BR")
	}
	message.Template = &Template{Name: t.Name, Language: t.Language.Code}
	filled := map[string]bool{}
	for _, c := range t.Components {
		part, problem := c.part()
		if problem != nil {
			return problem
		}
		if filled[part] {
			return refuse(codeInvalidValue, "the template's %s is filled twice", part)
		}
		filled[part] = true
		for _, p := range c.Parameters {
			if problem := p.read(c, message); problem != nil {
				return problem
			}
		}
	}
	return nil
}

// part names what the component fills.
func (c component) part() (string, *refusal) {
	switch {
	case c.Type != "body" && len(c.Parameters) != 1:
		return "", refuse(codeInvalidValue, "a template's header or button takes one parameter")
	case (c.Type == "header" || c.Type == "body") && c.SubType == "" && c.Index == nil:
		return c.Type, nil
	case c.Type == "button" && (c.SubType == "quick_reply" || c.SubType == "url") && c.Index != nil && *c.Index >= 0 && *c.Index < maxTemplateButtons:
		return fmt.Sprint("button ", *c.Index), nil
	}
	return "", refuse(codeInvalidParameter, "a component is a header, a body, or a button with a sub_type (quick_reply or url) and an index")
}

func (p parameter) read(c component, message *Message) *refusal {
	switch quickReply := c.SubType == "quick_reply"; {
	case quickReply && p.Type == "payload":
		// The title is in the approved template, so the payload stands in for it.
		message.Buttons = append(message.Buttons, Button{ID: p.Payload, Title: p.Payload})
		return checkRequired("a quick reply's payload", p.Payload, maxButtonID)
	case !quickReply && p.Type == "text" && p.count() == 0:
		if strings.ContainsAny(p.Text, "\n\r\t") || strings.Contains(p.Text, "     ") {
			return refuse(codeTemplateParameter, "a parameter cannot have a newline, a tab or more than 4 spaces in a row")
		}
		shown := p.Text
		if p.Name != "" {
			shown = p.Name + "=" + p.Text
		}
		message.Template.Parameters = append(message.Template.Parameters, shown)
		return checkRequired("a parameter's text", p.Text, maxText)
	case c.Type == "header":
		return p.readHeader(p.Type, message)
	}
	return refuse(codeInvalidParameter, "a template's %s takes no parameter of the type %q", cmp.Or(c.SubType, c.Type), p.Type)
}
