package message

import "time"

// Who wrote an outbound message.
const (
	AuthorBot = "bot"
	// AuthorAgent is an AI agent.
	AuthorAgent = "agent"
	// AuthorHuman is a person: at flowai's desk, or in Meta's own app.
	AuthorHuman = "human"
)

// humanAgentWindow is how long Instagram lets a person, and nobody else, reply.
const humanAgentWindow = 7 * 24 * time.Hour

// WindowFor is how long after a customer's last message an author may write
// freely on a type of channel. Zero means that there is no limit.
func WindowFor(channelType, author string) time.Duration {
	switch {
	case channelType == "webchat":
		return 0
	case channelType == "instagram" && author == AuthorHuman:
		return humanAgentWindow
	}
	return Window
}
