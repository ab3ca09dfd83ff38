package flow

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow/locale"
	"github.com/flowai/flowai/internal/message"
)

// sampleOptions is how many stand for those of a list.
const sampleOptions = 3

// Sketch draws a message for its author to look at, however unfinished it is. No
// expression is compiled or run: each is shown as the name that it reads, like ‹total›.
func Sketch(s Send, localeName string) (message.Content, error) {
	c := &compiler{flow: &Flow{}, links: &links{}, sketching: true}
	a := c.send(nil, s)
	p := &painter{naming: true}
	content := a.draw(p)
	for i := 1; a.options != nil && i <= sampleOptions; i++ {
		number, each := strconv.Itoa(i), a.options.each
		sample := message.Button{ID: number, Title: p.text(each.title) + " " + number, Description: p.text(each.description)}
		p.options = append(p.options, option{Button: sample})
	}
	switch {
	case p.size > MaxMessageBytes:
		return message.Content{}, fmt.Errorf("the message would take more than %d bytes", MaxMessageBytes)
	case max(len(s.Buttons), len(p.options)) > MaxOptions:
		return message.Content{}, errTooManyOptions
	}
	if content.Cards == nil && len(p.options) > 0 {
		content.Buttons = wireButtons("", p.options, false)
		if isBlank(content.ListLabel) {
			region, _ := locale.Parse(localeName) // an unknown one gives the default
			content.ListLabel = region.Phrase("options")
		}
	}
	if a.quote {
		content.Quote = "sketch"
	}
	return content, nil
}

// mention matches a quoted text, or a name with its fields and, if it is a function's, the bracket.
var mention = regexp.MustCompile(`"[^"]*"|'[^']*'|[\pL_][\pL\p{Nd}_.?]*\(?`)

// standIn is short, so that it seldom passes a limit that the value would not.
func (e *expression) standIn() string {
	const maxLength = 12
	for _, found := range mention.FindAllString(e.source, -1) {
		if name := strings.TrimRight(found, ".?"); !strings.ContainsAny(name, `"'(`) {
			return "‹" + shorten(name[strings.LastIndex(name, ".")+1:], maxLength) + "›"
		}
	}
	return "‹…›"
}
