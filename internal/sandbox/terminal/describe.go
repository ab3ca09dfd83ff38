package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/sandbox"
)

// describe gives the lines of a message, but for its options. Some may be empty.
func describe(m sandbox.Message) []string {
	if m.Type == "reaction" {
		return []string{"(reaction) " + m.Text}
	}
	var lines []string
	if m.Quote != "" {
		lines = append(lines, "(reply)")
	}
	if t := m.Template; t != nil {
		lines = append(lines, join(" ", fmt.Sprintf("(template %s, %s)", t.Name, t.Language), strings.Join(t.Parameters, " | ")))
	}
	if m.Media != nil {
		kind := m.Media.Kind
		if m.Media.Voice {
			kind = "voice note"
		}
		lines = append(lines, join(" ", "("+kind+")", m.Media.Filename, m.Media.URL, m.Media.ID))
	}
	for _, card := range m.Contacts {
		lines = append(lines, "(contact) "+join(", ", slices.Concat([]string{card.Name}, card.Phones, card.Emails)...))
	}
	if l := m.Location; l != nil {
		lines = append(lines, fmt.Sprintf("(location) %v, %v", l.Latitude, l.Longitude), l.Name, l.Address)
	}
	lines = append(lines, m.Header, m.Text, m.Footer)
	switch {
	case m.Payment != nil:
		p := m.Payment
		lines = append(lines, fmt.Sprintf("(pix) %s: R$ %d,%02d to %s", strings.Join(p.Items, ", "), p.Cents/100, p.Cents%100, p.Merchant), p.Code)
	case m.URL != "":
		lines = append(lines, "(link) "+m.Label+": "+m.URL)
	case m.Form != nil:
		lines = append(lines, "(form "+m.Form.FlowID+") "+m.Label)
	case m.Label != "":
		lines = append(lines, "(list) "+m.Label)
	}
	return lines
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
