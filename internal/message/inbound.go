package message

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"
)

// Inbound is what flowai reads from a customer's message. Messages of every
// channel travel in WhatsApp's shape; the original is kept beside this summary.
type Inbound struct {
	ProviderID string
	Type       string
	// Text is what a person would read: the body, a caption, or a tapped title.
	Text string
	// Choice is the id of the tapped button or list row.
	Choice string
	// SentAt is the provider's time, which can be days before the message arrives.
	SentAt time.Time
	From   Address
	Group  string
	// RefersTo is the provider's id of the message that this one quotes, edits, revokes or reacts to.
	RefersTo string
	// Notice is what a message of type system announces.
	Notice Notice

	Media    *InboundMedia
	Location *Location
	Referral *Referral
	// Form holds the answers to a WhatsApp Flow, with its flow_token if Meta gives that.
	Form map[string]any
}

// Notice is news about a customer. At most one field is set.
type Notice struct {
	// Moved holds the customer's new phone or user id.
	Moved Address
	// Marketing is "stop", "resume" or "signup".
	Marketing string
}

// Address says how to reach a customer. Either field may be empty, not both.
type Address struct {
	// Phone is in digits, exactly as the provider spells it.
	Phone  string `json:"phone,omitempty"`
	UserID string `json:"userId,omitempty"`
}

// maxProviderID keeps an id within what a database can index.
const maxProviderID = 512

type inboundShape struct {
	ID        string      `json:"id"`
	Type      string      `json:"type"`
	Timestamp json.Number `json:"timestamp"`
	From      string      `json:"from"`
	UserID    string      `json:"from_user_id"`
	Group     string      `json:"group_id"`

	Referral, Context, Edit, Revoke json.RawMessage

	Text, System           struct{ Body string }
	Image, Video, Document struct{ Caption string }
	Location               struct{ Name, Address string }
	Reaction               struct {
		Emoji     string
		MessageID string `json:"message_id"`
	}
	Order       struct{ Text string }
	Button      struct{ Payload, Text string }
	Interactive struct {
		Button Button `json:"button_reply"`
		List   Button `json:"list_reply"`

		Form json.RawMessage `json:"nfm_reply"`
	}
}

// ParseInbound reads a message in WhatsApp's shape. A type that it does not
// know is no error: such a message has no Text.
func ParseInbound(raw []byte) (Inbound, error) {
	var m inboundShape
	if err := json.Unmarshal(raw, &m); err != nil {
		return Inbound{}, fmt.Errorf("unreadable message: %w", err)
	}
	if m.ID == "" || len(m.ID) > maxProviderID {
		return Inbound{}, errors.New("the message has no usable id")
	}
	sentAt, err := ParseTimestamp(m.Timestamp)
	if err != nil {
		return Inbound{}, err
	}
	tapped := cmp.Or(m.Interactive.Button, m.Interactive.List, Button{ID: m.Button.Payload, Title: m.Button.Text})
	text := cmp.Or(m.Text.Body, tapped.Title, m.Image.Caption, m.Video.Caption, m.Document.Caption,
		strings.TrimSpace(m.Location.Name+"\n"+m.Location.Address), m.Reaction.Emoji, m.Order.Text, m.System.Body)
	original, edited := readAmendment(m.Edit, m.Revoke)
	refersTo := cmp.Or(original, m.Reaction.MessageID, readQuote(m.Context))
	if len(refersTo) > maxProviderID {
		refersTo = ""
	}
	return Inbound{
		RefersTo:   refersTo,
		Notice:     readNotice(m.Type, raw),
		ProviderID: m.ID,
		Type:       cmp.Or(m.Type, "unsupported"),
		Text:       Clean(cmp.Or(text, edited)),
		Choice:     tapped.ID,
		SentAt:     sentAt,
		From:       Address{Phone: m.From, UserID: m.UserID},
		Group:      m.Group,
		Media:      readMedia(m.Type, raw),
		Location:   readLocation(m.Type, raw),
		Referral:   readReferral(m.Referral),
		Form:       readForm(m.Interactive.Form),
	}, nil
}

// ParseTimestamp reads Meta's seconds since 1970.
func ParseTimestamp(stamp json.Number) (time.Time, error) {
	const year9999 = 253_402_300_799
	seconds, err := stamp.Int64()
	if err != nil || seconds < 0 || seconds > year9999 {
		return time.Time{}, fmt.Errorf("timestamp %q is not a time in seconds", stamp)
	}
	return time.Unix(seconds, 0).UTC(), nil
}

// WantsAnswer tells a turn in the conversation from what is only recorded:
// remarks on earlier messages, notices from the provider, and talk in groups.
func (m Inbound) WantsAnswer() bool {
	return m.Group == "" && !slices.Contains([]string{"reaction", "edit", "revoke", "system"}, m.Type)
}

// Clean replaces what is not text, and what PostgreSQL therefore cannot store, with U+FFFD.
func Clean(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}
