package flowtest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// DescribeMessage writes a message as tests expect it: the text, then what
// else it holds in parentheses, then each option in brackets.
func DescribeMessage(c message.Content) string {
	parts := []string{c.Header, c.Text, c.Footer}
	add := func(words ...string) { parts = append(parts, "("+joinFilled(words)+")") }
	if c.Reaction != "" {
		add("reaction", c.Reaction)
	} else if c.Quote != "" {
		add("quote")
	}
	if c.Media != nil {
		add(c.Media.Kind, c.Media.URL, c.Media.FileID)
	}
	for _, card := range c.Contacts {
		add("contact", card.Name, card.Phone, card.Email)
	}
	if c.Pix != nil && c.Pix.Order != nil {
		add("pix", c.Pix.Code, c.Pix.Order.Item, fmt.Sprintf("%d.%02d", c.Pix.Order.Cents/100, c.Pix.Order.Cents%100))
	} else if c.Pix != nil {
		add("pix", c.Pix.Code)
	}
	if c.Link != nil {
		add("link", c.Link.Title, c.Link.URL)
	}
	for _, card := range c.Cards {
		add("card", card.Title, DescribeMessage(message.Content{Text: card.Text, Link: card.Link}))
	}
	if c.Location != nil {
		add("location", fmt.Sprintf("%v,%v", c.Location.Latitude, c.Location.Longitude), c.Location.Name)
	}
	if c.Template != nil {
		words := []string{"template", c.Template.Name}
		for _, p := range slices.Concat(c.Template.Header, c.Template.Body) {
			words = append(words, p.Text)
		}
		add(words...)
	}
	if c.Form != nil {
		add("form", c.Form.Button)
	}
	for _, title := range titles(optionsOf(c)) {
		parts = append(parts, "["+title+"]")
	}
	return joinFilled(parts)
}

func describeAll(messages []message.Content) []string {
	all := make([]string, len(messages))
	for i, content := range messages {
		all[i] = DescribeMessage(content)
	}
	return all
}

func joinFilled(words []string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func optionsOf(c message.Content) []message.Button {
	options := slices.Clone(c.Buttons)
	for _, card := range c.Cards {
		options = append(options, card.Buttons...)
	}
	if c.Template != nil {
		// Their titles are known only to WhatsApp.
		for _, b := range c.Template.Buttons {
			if b.Payload != "" {
				options = append(options, message.Button{ID: b.Payload, Title: b.Payload})
			}
		}
	}
	return options
}

func titles(options []message.Button) []string {
	all := make([]string, len(options))
	for i, b := range options {
		all[i] = b.Title
	}
	return all
}

func describePath(steps []flow.Step) string {
	if len(steps) == 0 {
		return "no block runs"
	}
	const shown = 20
	var blocks []string
	current := ""
	for _, s := range steps[:min(len(steps), shown)] {
		name := s.Block
		if s.Flow != current {
			name, current = s.Flow+"/"+name, s.Flow
		}
		blocks = append(blocks, name)
	}
	if len(steps) > shown {
		blocks = append(blocks, fmt.Sprintf("%d more", len(steps)-shown))
	}
	return strings.Join(blocks, " → ")
}

// asJSON also serves to compare values: it sorts keys, and writes 1 and 1.0 alike.
func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}
