// Package message describes what customers and the business say to each
// other, in terms that every channel shares.
package message

// Content is one message to a customer. Each gateway renders it for its channel.
type Content struct {
	Text    string   `json:"text"`
	Buttons []Button `json:"buttons,omitempty"`
}

// Button is a reply that the customer can tap. The tap comes back as a
// message whose Choice holds the same ID.
type Button struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Type names the content as WhatsApp does.
func (c Content) Type() string {
	if len(c.Buttons) > 0 {
		return "interactive"
	}
	return "text"
}
