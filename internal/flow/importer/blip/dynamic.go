package blip

import (
	_ "embed" // for the script
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

//go:embed describe.js
var describeScript string

// maxCards is how many cards of a carousel that a script built are sent as such. The others go as text.
const maxCards = 10

// dynamicMessage is for a content that is known only when it is sent, as when a script has built a menu. It takes an expression for that.
func (s *scope) dynamicMessage(kind, content string) []flow.Action {
	cards := 0
	switch kind {
	case "application/vnd.lime.select+json", mediaLink, "application/vnd.lime.web-link+json":
	case "application/vnd.lime.collection+json":
		cards = maxCards
		s.remark("This carousel is built while the bot runs. Its cards go one by one, and then their buttons as one menu.")
	default:
		s.todo("Try it, and write it as an ordinary message if you can.",
			"This message is built while the bot runs. Texts, menus, files and links are sent; a carousel goes as one menu, a place as a link, and anything else is an error.")
	}
	return s.sendDescribed(flow.Values{"type": s.expression(kind), "content": content, "cards": cards}, flow.Send{})
}

// fetchedMessage is the editor's HTTP content: a GET whose answer is the message.
func (s *scope) fetchedMessage(a action) []flow.Action {
	call := s.call(a)
	call.Save = s.helperVariable("fetched_content", nil)
	return append([]flow.Action{{Tool: call}}, s.dynamicMessage(a.settings.get("type").word(), call.Save)...)
}

// sendDescribed has a script take a message apart, and sends whichever parts it has. A text in menu replaces the script's.
func (s *scope) sendDescribed(given flow.Values, menu flow.Send) []flow.Action {
	parts := s.helperVariable("message_parts", nil)
	part := func(name string) string { return "{{ " + parts + "." + name + " }}" }
	actions := []flow.Action{{Script: &flow.Script{Source: describeScript, With: given, Save: parts}}}
	cards, _ := given["cards"].(int)
	for i := range cards {
		at := fmt.Sprintf("cards[%d].", i)
		card := flow.Card{Title: part(at + "title"), Text: part(at + "text"), ImageURL: part(at + "image")}
		actions = append(actions, flow.Action{When: fmt.Sprintf("len(%s.cards) > %d", parts, i), Send: &flow.Send{Cards: []flow.Card{card}}})
	}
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
