package message

import (
	"cmp"
	"strings"

	"github.com/goccy/go-json"
)

// InboundMedia describes a file that a customer sent.
type InboundMedia struct {
	// ID is the provider's.
	ID string `json:"id"`
	// FileID is flowai's. The file may still be on its way.
	FileID   string `json:"fileId,omitempty"`
	MimeType string `json:"mimeType,omitempty"`
	Filename string `json:"filename,omitempty"`
	// URL is where Instagram keeps the file for a while.
	URL string `json:"-"`
}

// Referral is the ad or post from which a customer came.
type Referral struct {
	SourceType string `json:"sourceType,omitempty"`
	SourceID   string `json:"sourceId,omitempty"`
	SourceURL  string `json:"sourceUrl,omitempty"`
	Headline   string `json:"headline,omitempty"`
	ClickID    string `json:"clickId,omitempty"`
}

// Each reader here gives nil for a part that is absent or unreadable, so that
// an oddity in one of them does not cost the whole message.

func readMedia(kind string, raw []byte) *InboundMedia {
	switch kind {
	case "image", "video", "audio", "document", "sticker":
	default:
		return nil
	}
	var parts map[string]json.RawMessage
	var file struct {
		ID, Filename, URL string
		MimeType          string `json:"mime_type"`
	}
	if json.Unmarshal(raw, &parts) != nil || json.Unmarshal(parts[kind], &file) != nil || file.ID == "" {
		return nil
	}
	return &InboundMedia{ID: Clean(file.ID), MimeType: Clean(file.MimeType), Filename: Clean(file.Filename), URL: file.URL}
}

func readLocation(kind string, raw []byte) *Location {
	if kind != "location" {
		return nil
	}
	var m struct {
		Location struct {
			Latitude, Longitude json.Number
			Name, Address       string
		}
	}
	if json.Unmarshal(raw, &m) != nil {
		return nil
	}
	latitude, latitudeErr := m.Location.Latitude.Float64()
	longitude, longitudeErr := m.Location.Longitude.Float64()
	if latitudeErr != nil || longitudeErr != nil {
		return nil
	}
	return &Location{Latitude: latitude, Longitude: longitude, Name: Clean(m.Location.Name), Address: Clean(m.Location.Address)}
}

func readReferral(raw []byte) *Referral {
	if len(raw) == 0 {
		return nil
	}
	var r *struct {
		SourceType string `json:"source_type"`
		SourceID   string `json:"source_id"`
		SourceURL  string `json:"source_url"`
		Headline   string `json:"headline"`
		ClickID    string `json:"ctwa_clid"`
	}
	if json.Unmarshal(raw, &r) != nil || r == nil {
		return nil
	}
	return &Referral{
		SourceType: Clean(r.SourceType), SourceID: Clean(r.SourceID), SourceURL: Clean(r.SourceURL),
		Headline: Clean(r.Headline), ClickID: Clean(r.ClickID),
	}
}

func readForm(raw []byte) map[string]any {
	if len(raw) == 0 {
		return nil
	}
	var reply struct {
		Response string `json:"response_json"`
	}
	var answers map[string]any
	if json.Unmarshal(raw, &reply) != nil || json.Unmarshal([]byte(reply.Response), &answers) != nil {
		return nil
	}
	return answers
}

func readQuote(raw []byte) string {
	var quoted struct{ ID string }
	if len(raw) == 0 || json.Unmarshal(raw, &quoted) != nil {
		return ""
	}
	return quoted.ID
}

// readAmendment gives the id of the message that is edited or revoked, and its new text.
func readAmendment(edit, revoke []byte) (original, text string) {
	if len(edit) == 0 {
		edit = revoke
	}
	var a struct {
		Original string `json:"original_message_id"`
		Message  struct {
			Text                   struct{ Body string }
			Image, Video, Document struct{ Caption string }
		}
	}
	if len(edit) == 0 || json.Unmarshal(edit, &a) != nil {
		return "", ""
	}
	return a.Original, cmp.Or(a.Message.Text.Body, a.Message.Image.Caption, a.Message.Video.Caption, a.Message.Document.Caption)
}

func readNotice(kind string, raw []byte) (notice Notice) {
	if kind != "system" {
		return notice
	}
	var m struct {
		System struct {
			Type, Value string
			Phone       string `json:"wa_id"`
			FormerName  string `json:"new_wa_id"`
			UserID      string `json:"user_id"`
		}
	}
	if json.Unmarshal(raw, &m) != nil {
		return notice
	}
	switch s := m.System; s.Type {
	case "user_changed_number", "user_changed_user_id":
		if phone := strings.TrimPrefix(cmp.Or(s.Phone, s.FormerName), "+"); len(phone) <= maxPhone && strings.Trim(phone, "0123456789") == "" {
			notice.Moved.Phone = phone
		}
		if len(s.UserID) <= maxProviderID {
			notice.Moved.UserID = s.UserID
		}
	case "marketing_preference":
		notice.Marketing = s.Value
	}
	return notice
}

const maxPhone = 20
