package blip

import (
	"cmp"
	"strconv"

	"github.com/flowai/flowai/internal/flow"
)

// whatsApp converts a message in Meta's own JSON, which Blip passes on as it is.
func (s *scope) whatsApp(content node) (actions []flow.Action, known bool) {
	if content.get("status").word() == "read" {
		s.remark("A message that marks the customer's as read was left out: a channel's readReceipts does that.")
		return nil, true
	}
	switch kind := content.get("type").word(); kind {
	case "text":
		return s.say(content.get("text", "body").text()), true
	case "image", "video", "audio", "document", "sticker":
		media := s.whatsAppMedia(content)
		message := &flow.Send{Text: s.template(content.get(kind, "caption").text()), Media: media}
		return []flow.Action{{When: s.unlessBlank(content.get(kind, "link").word()), Send: message}}, media != nil
	case "location":
		return s.location(content.get(kind)), true
	case "template":
		return send(flow.Send{Template: s.whatsAppTemplate(content.get(kind))}), true
	case "interactive":
		return s.interactive(content.get(kind))
	}
	return nil, false
}

func (s *scope) whatsAppMedia(holder node) *flow.Media {
	kind := holder.get("type").word()
	if url := s.template(holder.get(kind, "link").word()); url != "" {
		return &flow.Media{Kind: kind, URL: url, Filename: s.template(holder.get(kind, "filename").word())}
	}
	return nil
}

func (s *scope) interactive(content node) (actions []flow.Action, known bool) {
	text := func(path ...string) string { return s.template(content.get(path...).text()) }
	message := flow.Send{
		Text: text("body", "text"), Header: text("header", "text"), Footer: text("footer", "text"), Media: s.whatsAppMedia(content.get("header")),
	}
	var choices []choice
	// Blip gives a tap as the option's title, and its id only among the message's metadata.
	add := func(option node) {
		c := choice{title: option.get("title").text(), description: option.get("description").text()}
		if c.value = c.title; s.project.readsOptionIDs {
			c.id = option.get("id").text()
		}
		choices = append(choices, c)
	}
	switch parameters := content.get("action", "parameters"); content.get("type").word() {
	case "button":
		for _, button := range content.get("action", "buttons").items() {
			add(button.get("reply"))
		}
	case "list":
		message.List, message.ListLabel = true, text("action", "button")
		sections := content.get("action", "sections").items()
		for _, section := range sections {
			for _, row := range section.get("rows").items() {
				add(row)
			}
		}
		if len(sections) > 1 {
			s.remark("The sections of a list were joined into one.")
		}
	case "cta_url":
		message.Link = &flow.Link{URL: s.template(parameters.get("url").word()), Title: s.template(parameters.get("display_text").text())}
	case "flow":
		message.Media, message.Form = nil, s.whatsAppForm(parameters)
	case "location_request_message":
	default:
		return nil, false
	}
	return s.menu(message, choices), true
}

func (s *scope) whatsAppForm(parameters node) *flow.Form {
	text := func(path ...string) string { return s.template(parameters.get(path...).text()) }
	form := &flow.Form{FlowID: text("flow_id"), Button: text("flow_cta"), Screen: text("flow_action_payload", "screen"), Token: text("flow_token"), Data: flow.Values{}}
	data := parameters.get("flow_action_payload", "data")
	for _, name := range data.keys() {
		form.Data[name] = s.structure(data.get(name))
	}
	return form
}

func (s *scope) whatsAppTemplate(written node) *flow.Template {
	template := &flow.Template{Name: s.template(written.get("name").word()), Language: s.template(written.get("language", "code").word())}
	for _, component := range written.get("components").items() {
		for _, parameter := range component.get("parameters").items() {
			value := flow.Placeholder{Name: parameter.get("parameter_name").word(), Text: s.template(parameter.get("text").text())}
			switch kind := component.get("type").word(); {
			case kind == "button":
				const maxButtons = 10
				index, _ := strconv.Atoi(component.get("index").word())
				for len(template.Buttons) <= min(index, maxButtons) {
					template.Buttons = append(template.Buttons, flow.TemplateButton{})
				}
				template.Buttons[min(max(index, 0), maxButtons)] = flow.TemplateButton{Payload: s.template(parameter.get("payload").text()), URL: value.Text}
			case kind == "header" && value.Text == "":
				template.HeaderMedia = s.whatsAppMedia(parameter)
			case kind == "header":
				template.Header = append(template.Header, value)
			default:
				value.Text = cmp.Or(value.Text, s.template(parameter.get(parameter.get("type").word(), "fallback_value").text()))
				template.Body = append(template.Body, value)
			}
		}
	}
	return template
}
