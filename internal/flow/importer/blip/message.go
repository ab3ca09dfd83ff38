package blip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// message converts a content, which may be JSON in a text.
func (s *scope) message(kind string, content node) []flow.Action {
	if kind == plainText || kind == "" && !content.isObject() {
		return s.say(content.text())
	}
	if text, is := content.value.(string); is {
		content = parseNode(tighten(text))
		switch isJSON := strings.HasPrefix(strings.TrimSpace(referencePattern.ReplaceAllString(text, "")), "{"); {
		case !hasVariables(kind) && (content.isObject() || !hasVariables(text)):
		case isJSON:
			return s.dynamicMessage(kind, s.jsonExpression(tighten(text)))
		default:
			return s.dynamicMessage(kind, s.expression(text))
		}
	}
	if content.isObject() {
		if actions, known := s.structured(kind, content); known {
			return actions
		}
	}
	s.todo("Write it again here.", "A message of type %q has no counterpart, or could not be read, and was left out.", kind)
	return nil
}

func (s *scope) structured(kind string, content node) (actions []flow.Action, known bool) {
	switch strings.TrimSuffix(strings.TrimPrefix(kind, "application/vnd.lime."), "+json") {
	case "select":
		return s.selection(content), true
	case "media-link":
		return s.media(content), true
	case "web-link":
		return s.webLink(content), true
	case "location":
		return s.location(content), true
	case "input":
		return s.message(content.get("label", "type").word(), content.get("label", "value")), true
	case "container", "sensitive":
		return s.message(content.get("type").word(), content.get("value")), true
	case "reply":
		return s.message(content.get("replied", "type").word(), content.get("replied", "value")), true
	case "document-select":
		return s.cards([]node{content}), true
	case "collection":
		return s.collection(content), true
	case "contact":
		return s.contactCard(content), true
	case "application/json":
		return s.whatsApp(content)
	}
	return nil, false
}

func (s *scope) contactCard(content node) []flow.Action {
	name := cmp.Or(content.get("name").word(), content.get("firstName").word())
	card := flow.ContactCard{
		Name:  s.template(name),
		Phone: s.template(cmp.Or(content.get("cellPhoneNumber").word(), content.get("phoneNumber").word())), Email: s.template(content.get("email").word()),
	}
	return []flow.Action{{When: s.unlessBlank(name), Send: &flow.Send{Contacts: []flow.ContactCard{card}}}}
}

func send(message flow.Send) []flow.Action { return []flow.Action{{Send: &message}} }

func (s *scope) say(text string) []flow.Action {
	if text = s.template(text); text == "" {
		return nil
	}
	return send(flow.Send{Text: text})
}

func lines(texts ...string) string {
	return strings.Join(slices.Compact(slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })), "\n")
}

func mediaKind(mimeType string) string {
	if kind, _, _ := strings.Cut(mimeType, "/"); slices.Contains([]string{"image", "video", "audio", "sticker"}, kind) {
		return kind
	}
	return "document"
}

func (s *scope) media(content node) []flow.Action {
	title, text, uri := content.get("title").text(), content.get("text").text(), content.get("uri").word()
	media := flow.Media{Kind: mediaKind(content.get("type").word()), URL: s.template(uri)}
	if media.URL == "" {
		s.todo("Add the file.", "A file has no address, so only its caption is sent.")
		return s.say(lines(title, text))
	}
	if strings.Contains(uri, "blipmediastore") || strings.Contains(uri, "blip-community") {
		s.remark("A file is kept on Blip's servers, and may go when your account there does.")
	}
	if media.Kind == "document" {
		media.Filename, title = s.template(title), ""
	}
	return []flow.Action{{When: s.unlessBlank(uri), Send: &flow.Send{Text: s.template(lines(title, text)), Media: &media}}}
}

func (s *scope) webLink(content node) []flow.Action {
	title, text, uri := content.get("title").word(), content.get("text").word(), content.get("uri").word()
	if title != "" && text != "" && uri != "" && !hasVariables(title) {
		return []flow.Action{{When: s.unlessBlank(uri), Send: &flow.Send{Text: s.template(text), Link: &flow.Link{URL: s.template(uri), Title: s.template(title)}}}}
	}
	actions := s.say(lines(title, text, uri))
	for _, a := range actions {
		a.Send.Preview = true
	}
	return actions
}

func (s *scope) location(content node) []flow.Action {
	degrees := func(field string) string { return s.template(strings.ReplaceAll(content.get(field).word(), ",", ".")) }
	when := s.unlessBlank(content.get("latitude").word(), content.get("longitude").word())
	return []flow.Action{{When: when, Send: &flow.Send{Location: &flow.Location{
		Latitude: degrees("latitude"), Longitude: degrees("longitude"), Name: s.template(cmp.Or(content.get("text").text(), content.get("name").text())),
		Address: s.template(content.get("address").text()),
	}}}}
}

func (s *scope) collection(content node) (actions []flow.Action) {
	kind, items := content.get("itemType").word(), content.get("items").items()
	if strings.Contains(kind, "document-select") {
		return s.cards(items)
	}
	for _, item := range items {
		actions = append(actions, s.message(kind, item)...)
	}
	return actions
}
