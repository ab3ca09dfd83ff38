package sandbox

import (
	"cmp"
	"context"
	"errors"
)

// Chat is a customer's side of the conversation with one number. It is safe for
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
func (c *Chat) Say(ctx context.Context, text string) (id string, err error) {
	return c.Send(ctx, Text(text))
}

// Tap presses a button, or picks a row, of a received message, as Send does.
func (c *Chat) Tap(ctx context.Context, message Message, button Button) (id string, err error) {
	return c.Send(ctx, reply(message.ID, message.Type, button))
}

// Send posts the message's webhook, again and again, until one is answered with 200.
func (c *Chat) Send(ctx context.Context, message Inbound) (id string, err error) {
	message.ID = cmp.Or(message.ID, newMessageID())
	body, err := c.Compose(message)
	if err != nil {
		return "", err
	}
	return message.ID, c.sandbox.deliver(ctx, c.channel, body)
}

// Compose returns one webhook body with all the messages, for Sign and Post.
// The customer has then written them, so the 24-hour window opens.
func (c *Chat) Compose(messages ...Inbound) ([]byte, error) {
	if len(c.customer.addresses()) == 0 {
		return nil, errors.New("a customer needs a phone or a user id")
	}
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return nil, err
	}
	objects := make([]object, len(messages))
	for i, message := range messages {
		message.ID = cmp.Or(message.ID, newMessageID())
		if message.At.IsZero() {
			message.At = c.sandbox.options.Now()
		}
		c.sandbox.history.customerWrote(number, c.customer, message.ID, message.At)
		objects[i] = messageObject(c.customer, message)
	}
	return webhookBody(number, c.customer, "messages", objects)
}

// Received returns what the customer has received, in order of arrival.
func (c *Chat) Received() []Message {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return nil
	}
	messages, _, _ := c.sandbox.history.after(number, c.customer, 0)
	return messages
}

// Typing returns how many times the customer has seen the business typing.
func (c *Chat) Typing() int {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return 0
	}
	_, typing := c.sandbox.history.courtesies(number, c.customer)
	return typing
}

// ReadReceipts returns how many times the business has marked one of the customer's messages as read.
func (c *Chat) ReadReceipts() int {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return 0
	}
	receipts, _ := c.sandbox.history.courtesies(number, c.customer)
	return receipts
}

// PostStatus reports a status of a received message, until a webhook is answered with 200.
func (c *Chat) PostStatus(ctx context.Context, message Message, status Status) error {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return err
	}
	return c.sandbox.postStatuses(ctx, statusJob{number, c.customer, message.ID, message.CallbackData, c.sandbox.categoryOf(number, message), []Status{status}})
}
