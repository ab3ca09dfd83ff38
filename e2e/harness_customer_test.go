//go:build unix

package e2e

import (
	"context"
	"fmt"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

// patience is only ever used up by a failing test.
const patience = time.Minute

// A customer is one person's chat with one number.
type customer struct {
	*sandbox.Chat
	w       *world
	channel string
	phone   string
}

// customer returns the nth customer of the shop.
func (w *world) customer(n int) customer {
	return w.customerOf(shop, sandbox.Customer{Phone: fmt.Sprintf("55119%08d", 70000000+n), Name: fmt.Sprint("Customer ", n)})
}

func (w *world) customerOf(channel string, who sandbox.Customer) customer {
	return customer{Chat: w.meta.Chat(channel, who), w: w, channel: channel, phone: who.Phone}
}

// say sends texts, each once the one before is accepted. It waits for no reply.
func (c customer) say(texts ...string) {
	c.w.t.Helper()
	for _, text := range texts {
		c.send(sandbox.Text(text))
	}
}

func (c customer) send(message sandbox.Inbound) {
	c.w.t.Helper()
	c.w.must(c.deliver(message))
}

// deliver is send for other goroutines than the test's.
func (c customer) deliver(message sandbox.Inbound) error {
	ctx, cancel := context.WithTimeout(c.w.t.Context(), patience)
	defer cancel()
	_, err := c.Send(ctx, message)
	return err
}

// webhook returns the body that would bring the messages.
func (c customer) webhook(messages ...sandbox.Inbound) []byte {
	c.w.t.Helper()
	body, err := c.Compose(messages...)
	c.w.must(err)
	return body
}

// await waits until the customer has at least n replies, and returns them.
func (c customer) await(n int) []sandbox.Message {
	c.w.t.Helper()
	c.w.eventually(fmt.Sprintf("reply %d to %s", n, c.phone), func() bool { return len(c.Received()) >= n })
	return c.Received()
}

// expect waits for these replies, which must be all that the customer has ever had.
func (c customer) expect(texts ...string) {
	c.w.t.Helper()
	var got []string
	for _, message := range c.await(len(texts)) {
		got = append(got, message.Text)
	}
	equal(c.w.t, "the replies to "+c.phone, got, texts)
}

// A row is a stored message.
type row struct {
	Seq                         int
	ID, Direction, Text, Status string
	Resent                      bool
}

// rows reads the customer's chat from SQL, in order.
func (c customer) rows() (rows []row) {
	c.w.t.Helper()
	result, err := c.w.sql().Query(`
		SELECT seq, messages.id, direction, text, status, resent FROM messages JOIN chats ON chats.id = chat_id
		WHERE chats.channel = $1 AND chats.phone = $2 ORDER BY seq`, c.channel, c.phone)
	c.w.must(err)
	defer result.Close()
	for result.Next() {
		var r row
		c.w.must(result.Scan(&r.Seq, &r.ID, &r.Direction, &r.Text, &r.Status, &r.Resent))
		rows = append(rows, r)
	}
	c.w.must(result.Err())
	return rows
}

// expectStored waits until SQL has exactly these messages of a direction ("in"
// or "out"), each written as "text: status" or "text: status, resent". The
// chat's numbers must then run from 1 with no gap and no repeat.
func (c customer) expectStored(direction string, want ...string) {
	c.w.t.Helper()
	converge(c.w, fmt.Sprintf("the %sbound messages of %s", direction, c.phone), want, func() (got []string) {
		for i, r := range c.rows() {
			if r.Seq != i+1 {
				got = append(got, fmt.Sprintf("number %d in place %d", r.Seq, i+1))
			}
			if r.Resent {
				r.Status += ", resent"
			}
			if r.Direction == direction {
				got = append(got, r.Text+": "+r.Status)
			}
		}
		return got
	})
}
