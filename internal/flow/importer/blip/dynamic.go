package blip

import (
	_ "embed" // for the script
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

//go:embed describe.js
var describeScript string

// dynamicMessage is for a content that is known only when it is sent, as when a script has built a menu.
func (s *scope) dynamicMessage(kind, content string) []flow.Action {
	if kind != "application/vnd.lime.select+json" {
		s.todo("Try it, and write it as an ordinary message if you can.",
			"This message is built while the bot runs. Texts, menus, files and links are sent; a carousel goes as one menu, and anything else is an error.")
	}
	return s.sendDescribed(s.expression(kind), s.expression(content), flow.Send{})
}

// sendDescribed has a script take a message apart, and sends whichever parts it has. A text in menu replaces the script's.
func (s *scope) sendDescribed(kind, content string, menu flow.Send) []flow.Action {
	parts := s.helperVariable("message_parts", nil)
	part := func(name string) string { return "{{ " + parts + "." + name + " }}" }
	actions := []flow.Action{{Script: &flow.Script{Source: describeScript, With: flow.Values{"type": kind, "content": content}, Save: parts}}}
	if menu.Text == "" {
		menu.Text = part("text")
		actions = append(actions, flow.Action{When: parts + `.url != ""`, Send: &flow.Send{Text: part("caption"), Media: &flow.Media{Kind: part("kind"), URL: part("url")}}})
	}
	alone := flow.Action{When: "len(" + parts + ".options) == 0", Send: &flow.Send{Text: menu.Text}}
	if s.state == nil {
		return append(actions, flow.Action{Send: alone.Send})
	}
	menu.Options = &flow.Options{From: parts + ".options", Label: "item.title", Value: "item.value", Description: "item.description"}
	return append(actions, alone, flow.Action{When: "len(" + parts + ".options) > 0", Send: &menu})
}

// structure writes JSON whose texts may hold variables as an expression.
func (s *scope) structure(n node) string {
	var members []string
	switch value := n.value.(type) {
	case nil:
		return "nil"
	case string:
		return s.expression(value)
	case []any:
		for _, item := range value {
			members = append(members, s.structure(node{item}))
		}
		return "[" + strings.Join(members, ", ") + "]"
	case map[string]any:
		for _, key := range n.keys() {
			members = append(members, importer.Quote(key)+": "+s.structure(node{value[key]}))
		}
		return "{" + strings.Join(members, ", ") + "}"
	}
	return n.text()
}
