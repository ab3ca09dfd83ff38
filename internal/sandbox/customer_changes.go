package sandbox

import (
	"context"
	"fmt"
)

// ChooseMarketing sets the customer's choice, "stop", "resume" or "signup", and
// posts it. After "stop", a marketing template is accepted and then fails.
func (c *Chat) ChooseMarketing(ctx context.Context, value string) error {
	if err := c.ChooseMarketingSilently(value); err != nil {
		return err
	}
	return c.tell(ctx, "user_preferences", withoutEmpty(object{
		"wa_id": c.customer.waID(), "category": "marketing_messages", "value": value,
		"detail": "User requested to " + value + " marketing messages", "timestamp": c.sandbox.options.Now().Unix(),
	}))
}

// ChooseMarketingSilently is ChooseMarketing for a business that misses the webhook.
func (c *Chat) ChooseMarketingSilently(value string) error {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return err
	}
	h := c.sandbox.history
	h.mu.Lock()
	defer h.mu.Unlock()
	h.touch(number, c.customer).stopped = value == "stop"
	return nil
}

func (h *history) stoppedMarketing(c *conversation) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return c.stopped
}

// ChangeNumber moves the customer to another phone, and posts the system message. The former one reaches them no more.
func (c *Chat) ChangeNumber(ctx context.Context, phone string) (*Chat, error) {
	next := c.customer
	next.Phone = phone
	notice := Inbound{ID: newMessageID(), At: c.sandbox.options.Now(), Object: object{"type": "system", "system": object{
		"type": "user_changed_number", "wa_id": next.waID(),
		"body": fmt.Sprintf("User %s changed from %s to %s", next.Name, c.customer.waID(), next.waID()),
	}}}
	return c.move(ctx, next, "messages", messageObject(c.customer, notice))
}

// ChangeUserID gives the customer another user id, and posts the update. The former one reaches them no more.
func (c *Chat) ChangeUserID(ctx context.Context, userID string) (*Chat, error) {
	next := c.customer
	next.UserID = userID
	return c.move(ctx, next, "user_id_update", withoutEmpty(object{
		"wa_id": next.waID(), "detail": "User id for " + next.Name + " has been updated.",
		"user_id": object{"previous": c.customer.UserID, "current": userID}, "timestamp": timestamp(c.sandbox.options.Now()),
	}))
}

func (c *Chat) move(ctx context.Context, next Customer, kind string, notice object) (*Chat, error) {
	number, err := c.sandbox.numberOf(c.channel)
	if err != nil {
		return nil, err
	}
	c.sandbox.history.move(number, c.customer, next)
	return c.sandbox.Chat(c.channel, next), c.tell(ctx, kind, notice)
}

func (h *history) move(number Number, former, next Customer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.touch(number, former)
	for _, a := range c.addresses {
		delete(h.byAddress, a)
	}
	c.customer, c.addresses = next, nil
	for _, form := range next.addresses() {
		a := address{number.PhoneNumberID, form}
		h.byAddress[a], c.addresses = c, append(c.addresses, a)
	}
}
