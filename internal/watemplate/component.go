// Package watemplate knows what a WhatsApp message template is made of: it
// checks one against Meta's rules, and renders one as the customer sees it. It is pure.
package watemplate

import (
	"regexp"
	"slices"
	"strings"
)

// component is a part of a template, in Meta's shape. Meta takes its words in either case.
type component struct {
	Type, Format, Text string
	Buttons            []button
	Example            struct {
		Header      []string       `json:"header_text"`
		Body        [][]string     `json:"body_text"`
		NamedHeader []namedExample `json:"header_text_named_params"`
		NamedBody   []namedExample `json:"body_text_named_params"`
		Handles     []string       `json:"header_handle"`
	}
}

type namedExample struct {
	Name    string `json:"param_name"`
	Example string
}

type button struct {
	Type, Text, URL string
	Phone           string `json:"phone_number"`
	// Example is a list for a link, and a text for a code.
	Example any
}

// The types of component and of button.
const (
	typeHeader  = "HEADER"
	typeBody    = "BODY"
	typeFooter  = "FOOTER"
	typeButtons = "BUTTONS"

	quickReply = "QUICK_REPLY"
	linkButton = "URL"
	callButton = "PHONE_NUMBER"
	codeButton = "COPY_CODE"
)

var variablePattern = regexp.MustCompile(`\{\{([^{}]*)\}\}`)

// variables lists the names or numbers in a text, each once, in order.
func variables(text string) []string {
	var names []string
	for _, match := range variablePattern.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

// Language spells a language as the Graph API does. Some webhooks write en-US for en_US.
func Language(code string) string { return strings.ReplaceAll(code, "-", "_") }
