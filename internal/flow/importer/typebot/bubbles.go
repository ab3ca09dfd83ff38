package typebot

import (
	"path"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

func (c *converter) textBubble() error {
	var content textContent
	if err := decode(c.step.Content, &content); err != nil {
		return err
	}
	source := content.written()
	parts := c.parts(source)
	for i, part := range parts {
		// Before version 6, a bubble showed only the last item of a list.
		if c.bot.Version < "6" && part.kind&list != 0 {
			parts[i] = call(text, "last", part.items().code)
		}
	}
	send := &flow.Send{Text: templateOf(parts)}
	switch {
	case send.Text != "":
		if c.act(flow.Action{Send: send}); hasWords(source) {
			c.question = send
		}
		c.said = parts
	case source == "" && content.HTML != "" && content.RichText == nil:
		c.leaveOut("The text is only there as HTML, and was left out.", "Write it again here.")
	}
	return nil
}

func (c *converter) mediaBubble() error {
	var content struct {
		URL, Type    string
		ClickLink    struct{ URL string }
		WaitForEvent struct{ IsEnabled bool }
	}
	if err := decode(c.step.Content, &content); err != nil {
		return err
	}
	source, kind := strings.TrimSpace(content.URL), c.step.Type
	route, _, _ := strings.Cut(strings.ToLower(source), "?")
	extension := path.Ext(route)
	if source == "" || strings.HasPrefix(route, "data:") {
		c.leaveOut("The "+kind+" has no web address, and was left out.", "Add it here, if it is wanted.")
		return nil
	}
	action := c.sendingTo(source)
	address := action.Send.Text
	switch {
	case kind == "embed" && extension == ".pdf":
		action.Send = &flow.Send{Media: &flow.Media{Kind: "document", URL: address}}
	case kind == "embed", kind == "video" && content.Type != "url" && extension != ".mp4":
		c.remark("A chat cannot embed a page or a player, so its address is sent.")
	default:
		action.Send = &flow.Send{Media: &flow.Media{Kind: kind, URL: address}, Text: c.template(content.ClickLink.URL)}
		if extension == ".gif" || extension == ".svg" || extension == ".webp" {
			c.remark("WhatsApp takes only JPEG and PNG images, so this one shows only on the web.")
		}
	}
	if content.WaitForEvent.IsEnabled {
		c.todo("Typebot waited for the embedded page to answer, and the flow goes straight on.", "Wait for an input or an outside event here.")
	}
	if address != "" {
		c.act(action)
	}
	return nil
}

// sendingTo sends a web address, unless that comes out empty.
func (c *converter) sendingTo(source string) flow.Action {
	parts := c.parts(source)
	action := flow.Action{Send: &flow.Send{Text: templateOf(parts), Preview: true}}
	if !hasWords(source) {
		action.When = "trim(" + joined(parts).code + `) != ""`
	}
	return action
}

func (c *converter) redirect() error {
	var o struct{ URL string }
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	if action := c.sendingTo(o.URL); action.Send.Text != "" {
		c.act(action)
		c.remark("A chat cannot open a page by itself, so the address is sent.")
	}
	return nil
}
