// Package event holds the payload of every stream. These are stored formats
// that other programs may read: add fields freely, never rename or reuse one.
package event

import (
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Incoming is a customer's message as a gateway accepted it.
type Incoming struct {
	ChannelType string `json:"channelType"`
	// Account is the provider's id of the channel: WhatsApp's phone number id,
	// Instagram's account id, or the name of a web chat.
	Account string          `json:"account"`
	From    message.Address `json:"from"`
	Name    string          `json:"name,omitempty"`
	// Message is in WhatsApp's shape, whatever the channel.
	Message json.RawMessage `json:"message"`
	// Echo marks a message of the business itself. From is still the customer.
	Echo bool `json:"echo,omitempty"`
}

// Chat is what a session knows of its customer, so that a turn needs no SQL.
type Chat struct {
	ID        string          `json:"id"`
	Channel   string          `json:"channel"`
	ContactID string          `json:"contactId"`
	Name      string          `json:"name,omitempty"`
	Address   message.Address `json:"address"`
}

// Input is a stored customer's message on its way to whoever has the conversation.
type Input struct {
	MessageID string `json:"messageId"`
	Type      string `json:"type"`
	Text      string `json:"text,omitempty"`
	Choice    string `json:"choice,omitempty"`

	ProviderID string                `json:"providerId,omitempty"`
	Media      *message.InboundMedia `json:"media,omitempty"`
	Location   *message.Location     `json:"location,omitempty"`
	Referral   *message.Referral     `json:"referral,omitempty"`
	// Form holds the answers to a WhatsApp Flow.
	Form map[string]any `json:"form,omitempty"`
	// Start, if set, is a flow that this message opens, wherever the bot was.
	Start *Start `json:"start,omitempty"`
	// Aside, if set, is a flow that this message opens beside the conversation, whoever has that.
	Aside *Aside `json:"aside,omitempty"`
}

// Aside is a flow to run, and an object with values for its variables.
type Aside struct {
	Flow      string          `json:"flow"`
	Variables json.RawMessage `json:"variables,omitempty"`
}

// Start is a flow that was promised to a customer's next message.
type Start struct {
	Flow string `json:"flow"`
	// Referral tells the flow what brought the customer.
	Referral *message.Referral `json:"referral,omitempty"`
}

// Kinds of the events that take turns in a session. An event on stream:agent
// has no kind unless it is a manual handoff.
const (
	KindUserInput         = "userInput"
	KindHumanSessionEnded = "humanSessionEnded"
	KindAgentSessionEnded = "agentSessionEnded"
	KindExternalJump      = "externalJump"
	KindExternalEvent     = "externalEvent"
	KindSetVariables      = "setVariables"
	KindReset             = "reset"
	KindTimer             = "timer"
	KindHandoff           = "handoff"
	// KindAsideTimer is an aside's own timer. KindAsideAbandoned ends one whose question got no answer.
	KindAsideTimer     = "asideTimer"
	KindAsideAbandoned = "asideAbandoned"
	// KindAppReply says that a person has answered from the provider's own app.
	KindAppReply      = "appReply"
	KindManualHandoff = "manualHandoff"
	// KindEpisode tells the desk how an agent's episode stands. It takes no turn.
	KindEpisode = "agentEpisode"
)

// Flow is an event for the engine.
type Flow struct {
	Kind  string `json:"kind"`
	Input *Input `json:"input,omitempty"`

	// Flow and Block are where an externalJump goes.
	Flow  string `json:"flow,omitempty"`
	Block string `json:"block,omitempty"`
	// Variables is an object: what a jump or setVariables assigns, or what a person or an agent collected.
	Variables json.RawMessage `json:"variables,omitempty"`
	// Outcome and Tags say how a person or an agent ended their part.
	Outcome string   `json:"outcome,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	// Error is why an agent could not go on. The flow takes its error branch.
	Error string `json:"error,omitempty"`
	// Key and Data are those of an externalEvent.
	Key  string          `json:"key,omitempty"`
	Data json.RawMessage `json:"data,omitempty"`
}

// Agent starts or resumes an AI agent. With neither Agent nor Input, it is the
// episode's timer. A manual handoff takes no turn: it says that a person has taken the conversation from the agent.
type Agent struct {
	Kind string `json:"kind,omitempty"`
	// Agent is set on the event that starts one.
	Agent string `json:"agent,omitempty"`
	Input *Input `json:"input,omitempty"`
	// Episode and Actor, the person's name, are set on a manual handoff.
	Episode *Episode `json:"episode,omitempty"`
	Actor   string   `json:"actor,omitempty"`
}

// Episode is one spell of a chat in the hands of agents.
type Episode struct {
	// TicketID also names the episode.
	TicketID string `json:"ticketId"`
	// AgentChain lists the agents that have had it, the present one last.
	AgentChain []string `json:"agentChain"`
	// Queue is the one whose members may watch it.
	Queue string `json:"queue,omitempty"`
	// MessageIDs are the latest messages of both sides, oldest first.
	MessageIDs []string `json:"messageIds,omitempty"`
	// IdleAt is when it ends unless the customer writes.
	IdleAt time.Time `json:"idleAt,omitzero"`
	// Outcome is set once it has ended. Cause is why an agent fell back, if one did.
	Outcome string `json:"outcome,omitempty"`
	Cause   string `json:"cause,omitempty"`
}

// Helpdesk hands a conversation to people, or brings them its next message.
type Helpdesk struct {
	Kind  string `json:"kind"`
	Input *Input `json:"input,omitempty"`
	// Error is why a handoff was forced: the conversation could not go on without a person.
	Error string `json:"error,omitempty"`
	// FrozenByError means that it was the flow which failed. Input is then the message left unanswered, if any.
	FrozenByError bool   `json:"frozenByError,omitempty"`
	Queue         string `json:"queue,omitempty"`
	// Priority is added to the queue's.
	Priority int `json:"priority,omitempty"`
	// TicketID is set on a manual handoff whose ticket was opened first.
	TicketID string `json:"ticketId,omitempty"`
	// Note is an agent's word to whoever gets the ticket.
	Note    string   `json:"note,omitempty"`
	Episode *Episode `json:"episode,omitempty"`
}

// Outgoing is a message to a customer. The entry's id is the message's id.
type Outgoing struct {
	ChatID    string          `json:"chatId"`
	Channel   string          `json:"channel"`
	To        message.Address `json:"to"`
	Content   message.Content `json:"content"`
	CreatedAt time.Time       `json:"createdAt"`
	// LastInboundAt is the start of the reply window as it stood at CreatedAt.
	LastInboundAt time.Time `json:"lastInboundAt,omitzero"`
	// InReplyTo is the provider's id of the message that this one answers, if any.
	InReplyTo string `json:"inReplyTo,omitempty"`
	// Masked, if set, is stored in place of a Content that shows a sensitive value.
	Masked *message.Content `json:"masked,omitempty"`
	// ExpiresAt, unless zero, is when the message fails rather than leave late.
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
	// Author is one of message's Author constants. Empty means the bot.
	Author string `json:"author,omitempty"`
	// TicketID and Queue are set on what is said in a ticket, and UserID if a user said it.
	TicketID string `json:"ticketId,omitempty"`
	Queue    string `json:"queue,omitempty"`
	UserID   string `json:"userId,omitempty"`
	// CommentID makes the message a private reply to that Instagram comment.
	CommentID string `json:"commentId,omitempty"`
	// Text, if set, is a template as the customer reads it. It is stored as the message's text.
	Text string `json:"text,omitempty"`
	// CampaignID marks a campaign's message, which lets all others of its number go first.
	CampaignID string `json:"campaignId,omitempty"`
	// Restored marks a message from a backup, which may have left since and so is not sent.
	Restored bool `json:"restored,omitempty"`
	// Origin is only for the record.
	Origin message.Origin `json:"origin,omitempty"`
}

// Status reports progress of a message, which it names by MessageID or, where
// the provider did not echo that, by Channel and ProviderID.
type Status struct {
	MessageID  string           `json:"messageId,omitempty"`
	Channel    string           `json:"channel,omitempty"`
	ProviderID string           `json:"providerId,omitempty"`
	Status     message.Status   `json:"status"`
	At         time.Time        `json:"at"`
	Failure    *message.Failure `json:"failure,omitempty"`
	Pricing    *message.Pricing `json:"pricing,omitempty"`
	// Resent means the message went out again after an unconfirmed try, so the customer may have it twice.
	Resent bool `json:"resent,omitempty"`
	// Sensitive means that the message answered a sensitive question, and is to be masked in the record. Status is then empty.
	Sensitive bool `json:"sensitive,omitempty"`
	// Setback is a try after which the message waits. Status is then empty.
	Setback *message.Setback `json:"setback,omitempty"`
	// BegunMS is when the gateway first tried to send, and HeardMS when the provider's webhook came, in milliseconds since 1970.
	BegunMS int64 `json:"begunMs,omitempty"`
	HeardMS int64 `json:"heardMs,omitempty"`
}
