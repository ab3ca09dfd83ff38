package instagram

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// keepPerChat bounds the messages remembered of each side of a conversation.
const keepPerChat = 1000

// history remembers the most recently begun conversations.
type history struct {
	keep int

	mu            sync.Mutex
	conversations map[address]*conversation
	begun         []address     // oldest first
	arrived       chan struct{} // closed and replaced at every arrival
}

type address struct{ account, customer string }

type conversation struct {
	customer     Customer
	windowOpened time.Time
	written      []string // the mids of the customer's messages
	typing, seen int
	messages     []Message
	forgotten    int // messages dropped from the front, which cursors still count
}

func newHistory(keep int) *history {
	return &history{keep: keep, conversations: map[address]*conversation{}, arrived: make(chan struct{})}
}

// update changes a conversation, and begins it if need be.
func (h *history) update(account Account, customer Customer, change func(*conversation)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	at := address{account.ID, customer.ID}
	c := h.conversations[at]
	if c == nil {
		c = &conversation{}
		h.conversations[at], h.begun = c, append(h.begun, at)
		if len(h.begun) > h.keep {
			delete(h.conversations, h.begun[0])
			h.begun = h.begun[1:]
		}
	}
	c.customer = Customer{ID: customer.ID, Name: cmp.Or(customer.Name, c.customer.Name), Username: cmp.Or(customer.Username, c.customer.Username)}
	change(c)
}

// find returns a copy of a conversation.
func (h *history) find(account Account, customerID string) (conversation, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c, found := h.conversations[address{account.ID, customerID}]
	if !found {
		return conversation{}, false
	}
	state := *c
	state.messages = slices.Clone(c.messages)
	return state, true
}

func (h *history) add(account Account, customer Customer, message Message) {
	h.update(account, customer, func(c *conversation) {
		if c.messages = append(c.messages, message); len(c.messages) > keepPerChat {
			c.messages, c.forgotten = c.messages[1:], c.forgotten+1
		}
		close(h.arrived)
		h.arrived = make(chan struct{})
	})
}

func (h *history) nextArrival() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.arrived
}

func (c *conversation) note(event Inbound) {
	if !event.opensWindow() {
		return
	}
	if event.At.After(c.windowOpened) {
		c.windowOpened = event.At
	}
	if c.written = append(c.written, event.ID); len(c.written) > keepPerChat {
		c.written = c.written[1:]
	}
}
