package igapi

import (
	"cmp"
	"strconv"
	"strings"
)

// heart is what Instagram's like stands for.
const heart = "❤️"

type inboundMessage struct {
	MID, Text   string
	Attachments []attachment
	QuickReply  *struct{ Payload string } `json:"quick_reply"`
	ReplyTo     struct {
		MID   string
		Story *struct {
			ID  scalar
			URL string
		}
	} `json:"reply_to"`
	Referral *referral

	IsEcho    bool `json:"is_echo"`
	IsSelf    bool `json:"is_self"`
	IsDeleted bool `json:"is_deleted"`
}

type attachment struct {
	Type    string
	Payload struct {
		URL, Title string
		StoryURL   string `json:"story_media_url"`
		Generic    struct{ Elements []struct{ Title string } }
	}
}

// shapes gives one message for the text and one for each attachment: MID, MID#2 and so on.
func (m *inboundMessage) shapes(cameFrom *referral) []object {
	if m.IsDeleted {
		return []object{{"id": "revoke:" + m.MID, "type": "revoke", "revoke": object{"original_message_id": m.MID}}}
	}
	parts := m.parts()
	first := parts[0]
	first["id"] = m.MID
	for i, part := range parts[1:] {
		part["id"] = m.MID + "#" + strconv.Itoa(i+2)
	}
	for _, part := range parts {
		if file, isFile := part[part["type"].(string)].(fileShape); isFile {
			file["id"] = part["id"]
		}
	}
	if m.ReplyTo.MID != "" {
		first["context"] = object{"id": m.ReplyTo.MID}
	}
	if story := m.ReplyTo.Story; story != nil {
		first["referral"] = object{"source_type": "story", "source_id": story.ID, "source_url": story.URL}
	}
	cameFrom.addTo(first)
	return parts
}

// parts returns at least one.
func (m *inboundMessage) parts() (parts []object) {
	if m.QuickReply != nil {
		return []object{tapShape(m.QuickReply.Payload, m.Text)}
	}
	if m.isTemplate() { // only an app sends one, and its echo must stay one message
		return []object{textShape(cmp.Or(m.Text, m.templateTitles()))}
	}
	text := m.Text
	for i, a := range m.Attachments {
		part := a.shape()
		if file, isFile := part[part["type"].(string)].(fileShape); isFile && i == 0 && text != "" && a.Type != "audio" {
			file["caption"], text = text, ""
		}
		parts = append(parts, part)
	}
	switch {
	case text != "":
		return append([]object{textShape(text)}, parts...)
	case len(parts) == 0: // is_unsupported says so, but not always
		return []object{{"type": "unsupported"}}
	}
	return parts
}

func (m *inboundMessage) isTemplate() bool {
	return len(m.Attachments) > 0 && m.Attachments[0].Type == "template"
}

func (m *inboundMessage) templateTitles() string {
	var titles []string
	for _, a := range m.Attachments {
		for _, element := range a.Payload.Generic.Elements {
			titles = append(titles, element.Title)
		}
	}
	return strings.Join(titles, "\n")
}

// fileShape describes a file that is to be downloaded.
type fileShape object

// shape downloads only what the customer sent. Stories and shared posts are other people's, and stay links.
func (a attachment) shape() object {
	url := cmp.Or(a.Payload.URL, a.Payload.StoryURL)
	file := func(kind string) object { return object{"type": kind, kind: fileShape{"url": url}} }
	switch kind := a.Type; {
	case kind == "like_heart":
		return textShape(heart)
	case url == "":
	case kind == "image", kind == "video", kind == "audio":
		return file(kind)
	case kind == "file", kind == "media":
		return file("document")
	case kind == "story_mention":
		return object{"type": kind, "referral": object{"source_type": kind, "source_url": url}}
	case kind == "story", kind == "ig_story", kind == "ig_post", kind == "share", kind == "ig_reel", kind == "reel":
		return object{"type": "share", "share": object{"type": kind, "url": url, "title": a.Payload.Title}}
	}
	return object{"type": "unsupported", "unsupported": object{"type": a.Type, "url": url}}
}

func textShape(text string) object { return object{"type": "text", "text": object{"body": text}} }

func tapShape(payload, title string) object {
	return object{"type": "interactive", "interactive": object{"type": "button_reply", "button_reply": object{"id": payload, "title": title}}}
}

// referral is the ad or the ig.me link that brought a customer.
type referral struct {
	Ref string
	Ad  scalar `json:"ad_id"`
	Ads struct {
		Title    string `json:"ad_title"`
		PhotoURL string `json:"photo_url"`
		VideoURL string `json:"video_url"`
	} `json:"ads_context_data"`
}

func (r *referral) addTo(shape object) {
	switch {
	case r == nil:
	case r.Ad != "":
		shape["referral"] = object{
			"source_type": "ad", "source_id": r.Ad, "source_url": cmp.Or(r.Ads.VideoURL, r.Ads.PhotoURL), "headline": r.Ads.Title, "ref": r.Ref,
		}
	default:
		shape["referral"] = object{"source_type": "link", "source_id": r.Ref}
	}
}
