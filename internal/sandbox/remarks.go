package sandbox

import (
	"cmp"
	"context"
	"maps"
)

// ReactionTo returns a reaction to a message. An empty emoji takes it back.
func ReactionTo(messageID, emoji string) Inbound {
	return Inbound{Object: object{"type": "reaction", "reaction": withoutEmpty(object{"message_id": messageID, "emoji": emoji})}}
}

// EditOf returns a change of a message to new content.
func EditOf(messageID string, content Inbound) Inbound {
	return Inbound{Object: object{"type": "edit", "edit": object{"original_message_id": messageID, "message": content.Object}}}
}

// RevokeOf returns the deletion of a message for everyone.
func RevokeOf(messageID string) Inbound {
	return Inbound{Object: object{"type": "revoke", "revoke": object{"original_message_id": messageID}}}
}

// Quoting returns the message as a reply to another.
func (m Inbound) Quoting(messageID string) Inbound {
	m.Object = maps.Clone(m.Object)
	m.Object["context"] = object{"id": messageID}
	return m
}

// Echo tells of a message, an edit or a revocation that a person sent to the
// customer from the Business app. It opens no window.
func (c *Chat) Echo(ctx context.Context, message Inbound) (id string, err error) {
	id = cmp.Or(message.ID, newMessageID())
	echo := withoutEmpty(object{
		"id": id, "timestamp": timestamp(cmp.Or(message.At, c.sandbox.options.Now())),
		"from": displayPhone, "to": c.customer.waID(), "to_user_id": c.customer.UserID,
	})
	maps.Copy(echo, message.Object)
	return id, c.tell(ctx, "message_echoes", echo)
}

// tell posts one item about the customer, until a webhook is answered with 200.
func (c *Chat) tell(ctx context.Context, kind string, item object) error {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return err
	}
	body, err := webhookBody(number, c.customer, kind, []object{item})
	if err != nil {
		return err
	}
	return c.sandbox.deliver(ctx, c.channel, body)
}
