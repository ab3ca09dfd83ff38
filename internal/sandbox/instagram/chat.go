package instagram

import (
	"context"
	"errors"
)

// Chat is a customer's side of the conversation with one account. It is safe for
// concurrent use, and chats with the same customer share their history.
type Chat struct {
	sandbox  *Sandbox
	channel  string
	customer Customer
}

// Chat returns the customer's chat with a channel, or with the first one if channel is empty.
func (s *Sandbox) Chat(channel string, customer Customer) *Chat {
	return &Chat{sandbox: s, channel: channel, customer: customer}
}

// Say sends a text, as Send does.
func (c *Chat) Say(ctx context.Context, text string) (mid string, err error) {
	return c.Send(ctx, Text(text))
}

// Tap presses a quick reply or a button of a received message, as Send does.
func (c *Chat) Tap(ctx context.Context, message Message, button Button) (mid string, err error) {
	if message.Type == TypeText {
		return c.Send(ctx, QuickReply(button))
	}
	return c.Send(ctx, Postback(button))
}

// Send posts the event's webhook, again and again, until one is answered with 200.
func (c *Chat) Send(ctx context.Context, event Inbound) (mid string, err error) {
	event = event.filled(c.sandbox.options.Now())
	body, err := c.Compose(event)
	if err != nil {
		return "", err
	}
	return event.ID, c.sandbox.Deliver(ctx, c.channel, body)
}

// Compose returns one webhook body with all the events, for Deliver. They have
// then happened, so the window opens if one of them does that.
func (c *Chat) Compose(events ...Inbound) ([]byte, error) {
	if c.customer.ID == "" {
		return nil, errors.New("a customer needs an id")
	}
	account, err := c.sandbox.accountOf(c.channel)
	if err != nil {
		return nil, err
	}
	now, messaging := c.sandbox.options.Now(), make([]object, len(events))
	for i, event := range events {
		event = event.filled(now)
		c.sandbox.history.update(account, c.customer, func(c *conversation) { c.note(event) })
		messaging[i] = event.event(account, c.customer)
	}
	return webhookBody(object{"id": account.ID, "time": now.UnixMilli(), "messaging": messaging})
}

// Received returns what the customer has received, in order of arrival.
func (c *Chat) Received() []Message {
	messages, _, _ := c.After(0)
	return messages
}

// After returns what the customer has received but for the first cursor
// messages, the next cursor, and a channel that closes when there may be more.
func (c *Chat) After(cursor int) (messages []Message, next int, more <-chan struct{}) {
	more = c.sandbox.history.nextArrival()
	state := c.state()
	skip := min(max(cursor-state.forgotten, 0), len(state.messages))
	return state.messages[skip:], state.forgotten + len(state.messages), more
}

// Typing returns how many times the customer has seen the business typing.
func (c *Chat) Typing() int { return c.state().typing }

// Seen returns how many times the business has marked the chat as seen.
func (c *Chat) Seen() int { return c.state().seen }

func (c *Chat) state() conversation {
	account, _ := c.sandbox.accountOf(c.channel) // an unknown account has no history
	state, _ := c.sandbox.history.find(account, c.customer.ID)
	return state
}
