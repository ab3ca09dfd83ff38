package sandbox

import (
	"cmp"
	"math"
	"net/url"
)

const maxCaption = 1024

// files has a field for each kind of media, of which a request may fill one.
type files struct {
	Image    *file `json:"image"`
	Video    *file `json:"video"`
	Audio    *file `json:"audio"`
	Document *file `json:"document"`
	Sticker  *file `json:"sticker"`
}

type file struct {
	ID       string  `json:"id"`
	Voice    bool    `json:"voice"`
	Link     string  `json:"link"`
	Caption  *string `json:"caption"`
	Filename string  `json:"filename"`
}

func (f files) count() int {
	return countTrue(f.Image != nil, f.Video != nil, f.Audio != nil, f.Document != nil, f.Sticker != nil)
}

func (f files) of(kind string) *file {
	return map[string]*file{"image": f.Image, "video": f.Video, "audio": f.Audio, "document": f.Document, "sticker": f.Sticker}[kind]
}

// readHeader reads the file that heads a template or an interactive message.
func (f files) readHeader(kind string, message *Message) *refusal {
	header := f.of(kind)
	if header == nil || f.count() != 1 || !takesCaption(kind) || header.Caption != nil {
		return refuse(codeInvalidParameter, "a header is one text, image, video or document, under the name of its type and with no caption")
	}
	return header.read(kind, message)
}

func takesCaption(kind string) bool { return kind != "audio" && kind != "sticker" }

func (f file) read(kind string, message *Message) *refusal {
	if f.Caption != nil && !takesCaption(kind) || f.Filename != "" && kind != "document" {
		return refuse(codeInvalidParameter, "audio and stickers take no caption, and only a document takes a filename")
	}
	if f.Voice && kind != "audio" || f.ID != "" && f.Link != "" {
		return refuse(codeInvalidParameter, "a file has an id or a link, not both, and only audio takes voice")
	}
	message.Media = &Media{Kind: kind, URL: f.Link, ID: f.ID, Filename: f.Filename, Voice: f.Voice}
	var problem *refusal
	if f.ID == "" {
		problem = checkURL(kind+".link", f.Link)
	}
	if f.Caption != nil {
		message.Text = *f.Caption
		problem = cmp.Or(problem, checkLength(kind+".caption", message.Text, maxCaption))
	}
	return problem
}

func checkURL(field, value string) *refusal {
	if value == "" {
		return refuse(codeMissingParameter, "%s is required", field)
	}
	if parsed, err := url.Parse(value); err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return refuse(codeInvalidValue, "%s must be an http or https URL", field)
	}
	return nil
}

type place struct {
	Latitude  *float64 `json:"latitude"`
	Longitude *float64 `json:"longitude"`
	Name      string   `json:"name"`
	Address   string   `json:"address"`
}

func (p place) read(message *Message) *refusal {
	if p.Latitude == nil || p.Longitude == nil {
		return refuse(codeMissingParameter, "location.latitude and location.longitude are required")
	}
	if math.Abs(*p.Latitude) > 90 || math.Abs(*p.Longitude) > 180 {
		return refuse(codeInvalidValue, "the location is not on the map")
	}
	message.Location = &Location{Latitude: *p.Latitude, Longitude: *p.Longitude, Name: p.Name, Address: p.Address}
	return nil
}
