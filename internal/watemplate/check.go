package watemplate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Meta's limits, in characters.
const (
	maxHeader = 60
	maxBody   = 1024
	maxFooter = 60
)

const (
	positional     = "positional"
	named          = "named"
	authentication = "AUTHENTICATION"
)

var (
	namePattern     = regexp.MustCompile(`^[a-z0-9_]+$`)
	languagePattern = regexp.MustCompile(`^[a-z]{2,3}(_[A-Z]{2,3})?$`)
)

// TemplateDraft is a template to submit, in Meta's own shape.
type TemplateDraft struct {
	Name            string          `json:"name"`
	Language        string          `json:"language" doc:"Such as pt_BR."`
	Category        string          `json:"category" doc:"MARKETING, UTILITY or AUTHENTICATION."`
	ParameterFormat string          `json:"parameter_format,omitempty" doc:"positional ({{1}}, the default) or named ({{first_name}})."`
	Components      json.RawMessage `json:"components" doc:"A list, passed to Meta as it is."`
}

// Fault is a rule that a draft breaks, and where: "components[1].text". Rule names it for programs.
type Fault struct{ Field, Rule, Message string }

type checker struct {
	draft  TemplateDraft
	faults []Fault
}

func (c *checker) faultf(field, rule, format string, args ...any) {
	c.faults = append(c.faults, Fault{field, rule, fmt.Sprintf(format, args...)})
}

// Check returns the draft in Meta's spelling, and every fault for which Meta would refuse it.
func (d TemplateDraft) Check() (TemplateDraft, []Fault) {
	d.Language, d.Category, d.ParameterFormat = Language(d.Language), strings.ToUpper(d.Category), strings.ToLower(d.ParameterFormat)
	c := &checker{draft: d}
	if len(d.Name) > 512 || !namePattern.MatchString(d.Name) {
		c.faultf("name", "name", "must be from 1 to 512 of a-z, 0-9 and _")
	}
	if !languagePattern.MatchString(d.Language) {
		c.faultf("language", "language", "must be a code such as pt_BR or en")
	}
	if !slices.Contains([]string{"MARKETING", "UTILITY", authentication}, d.Category) {
		c.faultf("category", "category", "must be MARKETING, UTILITY or AUTHENTICATION")
	}
	if format := cmp.Or(d.ParameterFormat, positional); format != positional && format != named {
		c.faultf("parameter_format", "shape", "must be positional or named")
	}
	var components []component
	err := json.Unmarshal(d.Components, &components)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		c.faultf("components", "shape", "%s cannot be a JSON %s", strings.ToLower(wrong.Field), wrong.Value)
	} else if err != nil {
		c.faultf("components", "shape", "must be a list of objects")
	} else {
		c.components(components)
	}
	return d, c.faults
}

func (c *checker) components(components []component) {
	seen := map[string]bool{}
	// Meta writes the texts of an authentication template itself.
	preset := c.draft.Category == authentication
	for i, part := range components {
		at, kind := fmt.Sprintf("components[%d]", i), strings.ToUpper(part.Type)
		if seen[kind] {
			c.faultf(at, "shape", "a template has only one %s", kind)
		}
		switch seen[kind] = true; {
		case preset && part.Text == "" && (kind == typeBody || kind == typeFooter):
		case kind == typeHeader:
			c.header(at, part)
		case kind == typeBody:
			c.body(at, part)
		case kind == typeFooter:
			if c.text(at+".text", part.Text, maxFooter); strings.Contains(part.Text, "{{") {
				c.faultf(at+".text", "footer-variable", "a footer takes no variable")
			}
		case kind == typeButtons:
			c.buttons(at+".buttons", part.Buttons)
		default:
			c.faultf(at+".type", "shape", "must be HEADER, BODY, FOOTER or BUTTONS")
		}
	}
	if !seen[typeBody] {
		c.faultf("components", "shape", "a BODY is required")
	}
}

func (c *checker) header(at string, part component) {
	switch strings.ToUpper(part.Format) {
	case "TEXT":
		c.text(at+".text", part.Text, maxHeader)
		names := c.variables(at+".text", part.Text)
		if len(names) > 1 {
			c.faultf(at+".text", "header-variables", "a header takes one variable at most")
		}
		c.examples(at+".example.header_text", names, part.Example.Header, part.Example.NamedHeader)
	case "IMAGE", "VIDEO", "DOCUMENT":
		if len(part.Example.Handles) == 0 {
			c.faultf(at+".example.header_handle", "file", "is required: a list with the handle of a file from POST …/templates/examples")
		}
	case "LOCATION":
	default:
		c.faultf(at+".format", "shape", "must be TEXT, IMAGE, VIDEO, DOCUMENT or LOCATION")
	}
}

func (c *checker) body(at string, part component) {
	c.text(at+".text", part.Text, maxBody)
	if text := strings.TrimSpace(part.Text); strings.HasPrefix(text, "{{") || strings.HasSuffix(text, "}}") {
		c.faultf(at+".text", "edge-variable", "cannot begin or end with a variable")
	}
	if strings.Contains(part.Text, "}}{{") {
		c.faultf(at+".text", "touching-variables", "two variables need text between them")
	}
	var examples []string
	if len(part.Example.Body) > 0 {
		examples = part.Example.Body[0]
	}
	c.examples(at+".example.body_text", c.variables(at+".text", part.Text), examples, part.Example.NamedBody)
}

func (c *checker) text(at, text string, limit int) {
	if length := utf8.RuneCountInString(text); strings.TrimSpace(text) == "" {
		c.faultf(at, "required", "is required")
	} else if length > limit {
		c.faultf(at, "length", "has %d characters; the limit is %d", length, limit)
	}
}
