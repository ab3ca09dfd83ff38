package sandbox

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	placeholderPattern = regexp.MustCompile(`\{\{(.*?)\}\}`)
	namedPlaceholder   = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	templateURLPattern = regexp.MustCompile(`^https?://[^{}]+(\{\{\w+\}\})?$`)
	// With Q for a quick reply and x for any other button.
	groupedButtons = regexp.MustCompile(`^(Q*x*|x*Q*)$`)
)

type templateDraft struct {
	Name       string          `json:"name"`
	Language   string          `json:"language"`
	Category   string          `json:"category"`
	Format     string          `json:"parameter_format"`
	Components json.RawMessage `json:"components"`
}

// templatePart is a component as it is registered.
type templatePart struct {
	Type, Format, Text string
	Example            map[string]json.RawMessage
	Buttons            []struct {
		Type, Text, URL string
		Phone           string `json:"phone_number"`
		Example         json.RawMessage
	}
}

// placeholdersOf returns those of a text, sorted, each once.
func placeholdersOf(text string) (names []string) {
	for _, match := range placeholderPattern.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (d templateDraft) check() *refusal {
	var parts []templatePart
	switch {
	case !templateNamePattern.MatchString(d.Name) || !languagePattern.MatchString(d.Language):
		return refuse(codeInvalidParameter, "a template needs a name of a-z, 0-9 and _, and a language such as pt_BR")
	case !slices.Contains([]string{"MARKETING", "UTILITY", "AUTHENTICATION"}, d.Category):
		return refuse(codeInvalidParameter, "category must be MARKETING, UTILITY or AUTHENTICATION")
	case !slices.Contains([]string{"", "positional", "named"}, d.Format):
		return refuse(codeInvalidParameter, "parameter_format must be positional or named")
	case json.Unmarshal(d.Components, &parts) != nil:
		return refuse(codeInvalidParameter, "components must be a list of components")
	}
	seen := map[string]bool{}
	for _, part := range parts {
		kind := strings.ToUpper(part.Type)
		if seen[kind] {
			return refuse(codeInvalidParameter, "the template has two of %s", kind)
		}
		seen[kind] = true
		if problem := d.checkPart(kind, part); problem != nil {
			return refuse(codeInvalidParameter, "%s: %s", kind, problem.details)
		}
	}
	if !seen["BODY"] {
		return refuse(codeInvalidParameter, "a template needs a BODY")
	}
	return nil
}

func (d templateDraft) checkPart(kind string, part templatePart) *refusal {
	format, text, count := strings.ToUpper(part.Format), strings.TrimSpace(part.Text), len(placeholdersOf(part.Text))
	switch {
	case d.Category == "AUTHENTICATION" && text == "" && (kind == "BODY" || kind == "FOOTER"):
		return nil
	case kind == "BODY" && (strings.HasPrefix(text, "{{") || strings.HasSuffix(text, "}}")):
		return refuse(codeInvalidParameter, "a variable cannot be first or last")
	case kind == "BODY":
		return cmp.Or(checkRequired("text", part.Text, 1024), d.checkExamples(part, "body_text"))
	case kind == "FOOTER" && count == 0:
		return checkRequired("text", part.Text, 60)
	case kind == "HEADER" && format == "TEXT" && count <= 1:
		return cmp.Or(checkRequired("text", part.Text, 60), d.checkExamples(part, "header_text"))
	case kind == "HEADER" && (format == "IMAGE" || format == "VIDEO" || format == "DOCUMENT") && part.Example["header_handle"] != nil,
		kind == "HEADER" && format == "LOCATION":
		return nil
	case kind == "BUTTONS":
		return part.checkButtons()
	}
	return refuse(codeInvalidParameter, "the type or format is unknown, it has too many variables, or it lacks example.header_handle")
}

func (d templateDraft) checkExamples(part templatePart, field string) *refusal {
	var exemplified []string
	if d.Format == "named" {
		var examples []struct {
			Name string `json:"param_name"`
		}
		_ = json.Unmarshal(part.Example[field+"_named_params"], &examples) // unreadable ones count as none
		for _, example := range examples {
			if namedPlaceholder.MatchString(example.Name) {
				exemplified = append(exemplified, example.Name)
			}
		}
	} else {
		sets, raw := [][]string{}, part.Example[field]
		if field == "header_text" {
			raw = slices.Concat([]byte("["), raw, []byte("]"))
		}
		if json.Unmarshal(raw, &sets) == nil && len(sets) > 0 {
			for i := range sets[0] {
				exemplified = append(exemplified, strconv.Itoa(i+1))
			}
		}
	}
	if slices.Sort(exemplified); !slices.Equal(exemplified, placeholdersOf(part.Text)) {
		return refuse(codeInvalidParameter, "the variables must suit parameter_format, with one example each in %s", field)
	}
	return nil
}

func (part templatePart) checkButtons() *refusal {
	order, links := "", 0
	for _, b := range part.Buttons {
		kind, mark := strings.ToUpper(b.Type), "x"
		problem := checkRequired("a button's text", b.Text, 25)
		switch {
		case kind == "QUICK_REPLY":
			mark = "Q"
		case kind == "URL" && templateURLPattern.MatchString(b.URL) && (b.Example != nil || !strings.Contains(b.URL, "{{")):
			links++
		case kind == "PHONE_NUMBER" && b.Phone != "", kind == "FLOW":
		case kind == "COPY_CODE" && b.Example != nil, kind == "OTP":
			problem = nil
		default:
			problem = refuse(codeInvalidParameter, "a button of the type %q is unknown, or lacks what it needs", b.Type)
		}
		if order += mark; problem != nil {
			return problem
		}
	}
	if order == "" || len(order) > maxTemplateButtons || links > 2 || !groupedButtons.MatchString(order) {
		return refuse(codeInvalidParameter, "there are from 1 to 10 buttons, at most 2 are links, and quick replies stand together")
	}
	return nil
}
