package flow

import (
	"errors"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/flowai/flowai/internal/message"
)

// Media is a file: at a public URL, or one that flowai has stored.
type Media struct {
	Kind     string `json:"kind" jsonschema:"pattern=^(image|video|audio|document|sticker)$|\\{\\{" jsonschema_description:"image, video, audio, document or sticker."`
	URL      string `json:"url,omitempty"`
	FileID   string `json:"fileId,omitempty" jsonschema_description:"In place of url: a stored file, such as {{ input.media.fileId }}."`
	Filename string `json:"filename,omitempty"`
	Voice    bool   `json:"voice,omitempty" jsonschema_description:"Show audio as a voice note. WhatsApp needs Ogg Opus for that."`
}

var (
	errMediaKind = errors.New("the kind is image, video, audio, document or sticker")
	errNoEmoji   = errors.New("a reaction is one emoji")
)

func isMediaKind(kind string) bool {
	return slices.Contains([]string{"image", "video", "audio", "document", "sticker"}, kind)
}

func (c *compiler) media(at path, m *Media) drawing[*message.Media] {
	if m == nil {
		return nothing
	}
	computed, voice := isComputed(m.Kind), m.Voice
	switch {
	case computed:
	case !isMediaKind(m.Kind):
		c.reportf(at.field("kind"), "%v", errMediaKind)
	case voice && m.Kind != "audio":
		c.reportf(at.field("voice"), "only audio can be a voice note")
	}
	if (m.URL == "") == (m.FileID == "") {
		c.reportf(at, "give either url or fileId")
	}
	kind, filename := c.optionalTemplate(at.field("kind"), m.Kind), c.optionalTemplate(at.field("filename"), m.Filename)
	url, fileID := c.optionalTemplate(at.field("url"), m.URL), c.optionalTemplate(at.field("fileId"), m.FileID)
	return func(p *painter) *message.Media {
		media := &message.Media{Kind: p.text(kind), Filename: p.text(filename)}
		switch {
		case isMediaKind(media.Kind):
		case p.exact():
			p.fail(errMediaKind)
		default:
			media.Kind = "document"
		}
		if media.Voice = voice && media.Kind == "audio"; url != nil {
			media.URL = p.required("the media's url", url)
		} else {
			media.FileID = p.required("the media's fileId", fileID)
		}
		return media
	}
}

func (c *compiler) reaction(at path, source string) template {
	if source != "" && !isComputed(source) && !isEmoji(source) {
		c.reportf(at, "%v", errNoEmoji)
	}
	return c.optionalTemplate(at, source)
}

// emoji gives nothing for a reaction that renders blank.
func (p *painter) emoji(t template) string {
	text := strings.TrimSpace(p.text(t))
	if text != "" && p.exact() && !isEmoji(text) {
		p.fail(errNoEmoji)
	}
	return text
}

// isEmoji takes any one character that is built on a symbol, since new emoji keep coming.
func isEmoji(text string) bool {
	const firstSymbol = '\u2000'
	return uniseg.GraphemeClusterCount(text) == 1 && strings.ContainsFunc(text, func(r rune) bool { return r > firstSymbol })
}
