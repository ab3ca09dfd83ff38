package message

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// takeMedia writes into the text the address of a file that the channel would refuse.
func (f *fitter) takeMedia(c Content) Content {
	if c.Media == nil {
		return c
	}
	rules, taken := f.can.media[c.Media.Kind]
	switch {
	case !taken && c.Media.Kind == "sticker" && c.Media.URL == "" && len(f.can.media) > 0:
		c.Media = &Media{Kind: "image", FileID: c.Media.FileID} // it has no address to give
		return c
	case !taken:
		f.note("media of the kind %q is sent as its URL", c.Media.Kind)
	case len(rules.refused) > 0 && slices.Contains(rules.refused, extension(c.Media.URL)):
		f.note("%s files are refused, so this one is sent as its URL", extension(c.Media.URL))
	default:
		return c
	}
	c.Text, c.Media = join("\n\n", c.Text, c.Media.summary()), nil
	return c
}

func extension(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(path.Ext(parsed.Path))
}

// captioned fits a text and a file, either of which may be missing.
func (f *fitter) captioned(c Content) {
	text := f.unframe(c).Text
	if c.Media == nil {
		f.text(text)
		return
	}
	if blank(text) {
		text = ""
	}
	switch rules := f.can.media[c.Media.Kind]; {
	case within(text, rules.caption):
		f.calls = append(f.calls, Content{Text: text, Media: c.Media})
	case rules.textFollows:
		f.calls = append(f.calls, Content{Media: c.Media})
		f.text(text)
	default:
		if rules.caption > 0 {
			f.note("the caption is longer than %d characters, so it goes as a message before", rules.caption)
		}
		f.text(text)
		f.calls = append(f.calls, Content{Media: c.Media})
	}
}
