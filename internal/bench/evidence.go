package bench

import (
	"cmp"
	"fmt"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/bench/load"
)

// audit lays the evidence before the checker, one customer at a time.
func (r *Rig) audit(verdict *audit.Verdict) error {
	all, err := r.store.AllChats(r.ctx)
	if err != nil {
		return err
	}
	chats := map[string][]string{}
	for _, chat := range all {
		address := cmp.Or(chat.Phone, chat.UserID)
		chats[address] = append(chats[address], chat.ID)
	}
	listed, err := r.store.AllRecipients(r.ctx)
	if err != nil {
		return err
	}
	recipients := map[string][]string{}
	for _, recipient := range listed {
		recipients[recipient.Phone] = append(recipients[recipient.Phone], recipient.Status)
	}

	for _, customer := range r.Day.Customers() {
		c, err := r.conversation(customer, chats[customer.Address])
		if err != nil {
			return err
		}
		c.Recipients = recipients[customer.Address]
		verdict.Check(c, r.opts.ResendAfter)
		delete(chats, customer.Address)
	}
	for address := range chats {
		verdict.Add(audit.Finding{Kind: audit.StoredWrongly, Detail: fmt.Sprintf("there is a chat with %q, who is no customer", address)})
	}
	// Nothing in a workload is malformed, and an outage is no cause for one.
	letters, err := r.store.AllDeadLetters(r.ctx)
	for _, letter := range letters {
		verdict.Add(audit.Finding{Kind: audit.DeadLetter, Detail: fmt.Sprintf("%s, group %s: %s", letter.Stream, letter.ConsumerGroup, letter.Cause)})
	}
	return err
}

func (r *Rig) conversation(customer *load.Customer, chatIDs []string) (audit.Conversation, error) {
	log, err := customer.Log()
	c := audit.Conversation{Customer: customer.N, Channel: customer.Channel, Log: log, Chats: len(chatIDs)}
	if err != nil {
		return c, err
	}
	for _, id := range chatIDs {
		rows, err := r.store.AllMessages(r.ctx, id)
		if err != nil {
			return c, err
		}
		for _, row := range rows {
			c.Rows = append(c.Rows, audit.Row(row))
		}
		tickets, err := r.store.AllTickets(r.ctx, id)
		if err != nil {
			return c, err
		}
		for _, ticket := range tickets {
			c.Tickets = append(c.Tickets, audit.Ticket(ticket))
		}
	}
	return c, nil
}
