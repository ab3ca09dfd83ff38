package event

// Media asks a gateway to download a file that came with a message.
type Media struct {
	// FileID names the file's row, which is stored before this event.
	FileID  string `json:"fileId"`
	Channel string `json:"channel"`
	// ProviderID is WhatsApp's id of the file. Instagram gives a URL instead.
	ProviderID string `json:"providerId,omitempty"`
	URL        string `json:"url,omitempty"`
}
