package message

import "github.com/goccy/go-json"

// InboundMedia describes a file that a customer sent.
type InboundMedia struct {
	// ID is the provider's.
	ID string `json:"id"`
	// FileID is flowai's. The file may still be on its way.
	FileID   string `json:"fileId,omitempty"`
	MimeType string `json:"mimeType,omitempty"`
	Filename string `json:"filename,omitempty"`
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
		ID, Filename string
		MimeType     string `json:"mime_type"`
	}
	if json.Unmarshal(raw, &parts) != nil || json.Unmarshal(parts[kind], &file) != nil || file.ID == "" {
		return nil
	}
	return &InboundMedia{ID: Clean(file.ID), MimeType: Clean(file.MimeType), Filename: Clean(file.Filename)}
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
