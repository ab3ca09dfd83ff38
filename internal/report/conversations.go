package report

import "slices"

// silence ends a conversation: 24 hours with no message from the customer, as with WhatsApp's window.
const silence = 24 * 60 * 60 * 1000

// Resolver is the furthest that a conversation had to go.
type Resolver int

// The resolvers, nearest first.
const (
	ByFlow Resolver = iota
	ByAgent
	ByPeople
)

func (r Resolver) String() string { return [...]string{"flow", "agent", "people"}[r] }

// Chat is what has been counted of a chat and may have to be amended. Its
// methods amend tallies, and come to the same counts in whatever order they are called.
type Chat struct {
	Channel       string         `json:"channel,omitempty"`
	Conversations []conversation `json:"conversations,omitempty"`
	Stops         []stop         `json:"stops,omitempty"`
}

// A conversation is counted at the first of the customer's messages.
type conversation struct {
	First int64    `json:"first"`
	Last  int64    `json:"last"`
	By    Resolver `json:"by,omitempty"`
}

func (c *Chat) count(t Tallies, talk conversation, n int64) {
	t.Add(Conversations, c.Channel, talk.By.String(), talk.First, n)
}

// Heard takes a customer's message. One that comes late may join two conversations.
// The tickets that were open at its time or after must then be given to Handled.
func (c *Chat) Heard(t Tallies, channel string, at int64) {
	c.Channel = channel
	joined := conversation{First: at, Last: at}
	c.Conversations = slices.DeleteFunc(c.Conversations, func(near conversation) bool {
		if at <= near.First-silence || at >= near.Last+silence {
			return false
		}
		c.count(t, near, -1)
		joined = conversation{min(joined.First, near.First), max(joined.Last, near.Last), max(joined.By, near.By)}
		return true
	})
	c.count(t, joined, 1)
	c.Conversations = append(c.Conversations, joined)
}

// Handled takes a ticket, which was closed at 0 if it is open. It may be given any number of times.
func (c *Chat) Handled(t Tallies, by Resolver, opened, closed int64) {
	for i := range c.Conversations {
		if talk := &c.Conversations[i]; by > talk.By && opened < talk.Last+silence && (closed == 0 || closed >= talk.First) {
			c.count(t, *talk, -1)
			talk.By = by
			c.count(t, *talk, 1)
		}
	}
}
