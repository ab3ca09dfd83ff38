package topology

import (
	"strings"

	"github.com/flowai/flowai/internal/choreo/event"
)

// Mode says who has a conversation.
type Mode string

// The modes. A new session is in ModeFlow.
const (
	ModeFlow  Mode = "flow"
	ModeAgent Mode = "agent"
	ModeHuman Mode = "human"
)

// Route says where a customer's messages go while a session is in Mode, and
// the kind that they bear there.
type Route struct {
	Mode      Mode
	Stream    string
	InputKind string
}

// Routes lists the route of every mode.
func Routes() []Route {
	return []Route{
		{ModeFlow, string(Flow), event.KindUserInput},
		{ModeAgent, string(Agent), ""},
		{ModeHuman, string(Helpdesk), event.KindUserInput},
	}
}

// The types of channel.
const (
	WhatsApp  = "whatsapp"
	Instagram = "instagram"
	Webchat   = "webchat"
)

// SessionID names the session of a chat. It never changes.
func SessionID(channelType, chatID string) string {
	switch channelType {
	case Instagram:
		return "ig-" + chatID
	case Webchat:
		return "wc-" + chatID
	}
	return "wa-" + chatID
}

// IsSessionID tells a session's id from any other key of a stream.
func IsSessionID(key string) bool {
	prefix, chatID, _ := strings.Cut(key, "-")
	return (prefix == "wa" || prefix == "ig" || prefix == "wc") && chatID != "" && !strings.ContainsAny(chatID, ":/")
}

// ChatID undoes SessionID.
func ChatID(sessionID string) string {
	_, chatID, _ := strings.Cut(sessionID, "-")
	return chatID
}

// Outgoing is the stream that carries a session's messages to its channel.
func Outgoing(sessionID string) Stream[event.Outgoing] {
	switch {
	case strings.HasPrefix(sessionID, "ig-"):
		return OutgoingIG
	case strings.HasPrefix(sessionID, "wc-"):
		return OutgoingChat
	}
	return OutgoingMeta
}
