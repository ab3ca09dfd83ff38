package llm

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/words"
)

// schema is as much of a tool's parameters as the simulated model reads.
type schema struct {
	Properties map[string]property
	Required   []string
}

type property struct {
	Type any
	Enum []any
}

func (t Tool) schema() (s schema) {
	_ = json.Unmarshal(t.Parameters, &s) // what is written otherwise is not filled in
	return s
}

var (
	namedPattern = regexp.MustCompile(`(\w+) *[:=] *([^,\n]+)`)
	// codePattern finds what is more likely a value than a word: it has a digit or an @.
	codePattern = regexp.MustCompile(`[\w.+-]*[\d@](?:[\w.@/:-]*\w)?`)
)

// read gives a text as the property's value, or nil if it cannot be one.
func (p property) read(text string) any {
	text = strings.TrimSpace(text)
	for _, value := range p.Enum {
		if slices.Equal(words.Of(text), words.Of(fmt.Sprint(value))) {
			return value
		}
	}
	number, err := strconv.ParseFloat(codePattern.FindString(text), 64)
	switch {
	case len(p.Enum) > 0 || text == "":
		return nil
	case p.Type == "boolean":
		return slices.Contains([]string{"true", "yes", "sim"}, strings.ToLower(text))
	case p.Type != "integer" && p.Type != "number":
		return text
	case err != nil:
		return nil
	}
	return number
}

// named takes the values that a text gives as "name: value", and those of its words that are among a property's few.
func (s schema) named(text string) object {
	values := object{}
	for name, p := range s.Properties {
		for _, word := range strings.Fields(text) {
			if value := p.read(word); len(p.Enum) > 0 && value != nil {
				values[name] = value
			}
		}
		for _, match := range namedPattern.FindAllStringSubmatch(text, -1) {
			if value := p.read(match[2]); strings.EqualFold(match[1], name) && value != nil {
				values[name] = value
			}
		}
	}
	return values
}

// found fills the required parameters from a sentence, with its codes in order.
func (s schema) found(text string) (values object, missing []string) {
	return s.fill(text, codePattern.FindAllString(namedPattern.ReplaceAllString(text, ""), -1))
}

// listed fills them from an answer to the model's question, with commas between them.
func (s schema) listed(text string) (values object, missing []string) {
	return s.fill(text, strings.SplitN(text, ",", len(s.Required)))
}

func (s schema) fill(text string, candidates []string) (values object, missing []string) {
	values = s.named(text)
	for _, name := range s.Required {
		if len(candidates) > 0 {
			// A value that is already known uses up only the candidate that repeats it.
			if value := s.Properties[name].read(candidates[0]); values[name] == nil || fmt.Sprint(value) == fmt.Sprint(values[name]) {
				values[name], candidates = value, candidates[1:]
			}
		}
		if values[name] == nil {
			missing = append(missing, name)
		}
	}
	return values, missing
}
