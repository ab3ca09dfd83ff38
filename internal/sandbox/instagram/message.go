package instagram

import (
	"crypto/rand"

	"github.com/flowai/flowai/internal/sandbox"
)

// Button is a quick reply or a postback button. Its ID is the payload.
type Button = sandbox.Button

// The types of Message, beside image, audio, video and file.
const (
	TypeText     = "text" // with any quick replies as Buttons
	TypeButton   = "button"
	TypeGeneric  = "generic"
	TypeReaction = "reaction" // with the emoji as Text
)

// Message is what a business sent to a customer, in the terms of WhatsApp's
// sandbox where it has them. ID is the mid, and To the customer's IGSID.
type Message struct {
	sandbox.Message
	Elements []Element `json:"elements,omitempty"`
	// Tag is HUMAN_AGENT or empty.
	Tag string `json:"tag,omitempty"`
	// CommentID is the comment that a private reply answers.
	CommentID string `json:"commentId,omitempty"`
	// ReactsTo is the mid of the message that a reaction is for.
	ReactsTo string `json:"reactsTo,omitempty"`
}

// Element is a card of a carousel.
type Element struct {
	Title    string   `json:"title"`
	Subtitle string   `json:"subtitle,omitempty"`
	ImageURL string   `json:"imageUrl,omitempty"`
	Buttons  []Button `json:"buttons,omitempty"`
	// Label and URL are those of its link.
	Label string `json:"label,omitempty"`
	URL   string `json:"url,omitempty"`
}

func newMID() string { return "aWdfsandbox" + rand.Text() }
