package sandbox

import (
	"container/list"
	"slices"
	"sync"
	"time"
)

// window is how long after a customer's last message a business may write freely.
const window = 24 * time.Hour

// history remembers the most recent conversations and messages.
type history struct {
	keep int

	mu        sync.Mutex
	byAddress map[address]*conversation
	recent    list.List                 // of *conversation, the longest silent first
	arrivals  []*conversation           // whose each remembered message is, oldest first
	arrived   chan struct{}             // closed and replaced at every arrival
	written   map[writing]*conversation // the customers' latest messages
	writings  []writing                 // the same, oldest first
}

type address struct{ phoneNumberID, customer string }

type writing struct{ phoneNumberID, messageID string }

type conversation struct {
	customer  Customer
	addresses []address
	position  *list.Element
	lastWrote time.Time
	typing    int
	receipts  int  // calls that marked a message as read
	stopped   bool // wants no marketing
	messages  []Message
	forgotten int // messages dropped from the front, which cursors still count
}

func newHistory(keep int) *history {
	return &history{keep: keep, byAddress: map[address]*conversation{}, written: map[writing]*conversation{}, arrived: make(chan struct{})}
}

func (h *history) customerWrote(number Number, customer Customer, messageID string, at time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.touch(number, customer)
	if at.After(c.lastWrote) {
		c.lastWrote = at
	}
	w := writing{number.PhoneNumberID, messageID}
	h.written[w], h.writings = c, append(h.writings, w)
	if len(h.writings) > h.keep {
		delete(h.written, h.writings[0])
		h.writings = h.writings[1:]
	}
}

// touch makes the customer's conversation the most recent one, and begins it if need be.
func (h *history) touch(number Number, customer Customer) *conversation {
	c := h.find(number, customer)
	if c == nil {
		c = &conversation{}
		c.position = h.recent.PushBack(c)
	}
	h.recent.MoveToBack(c.position)
	c.customer = customer
	for _, form := range customer.addresses() {
		if a := (address{number.PhoneNumberID, form}); h.byAddress[a] != c {
			h.byAddress[a] = c
			c.addresses = append(c.addresses, a)
		}
	}
	if h.recent.Len() > h.keep {
		h.forget(h.recent.Front().Value.(*conversation))
	}
	return c
}

// markRead is false unless a customer sent that message to the number.
func (h *history) markRead(number Number, messageID string, typing bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.written[writing{number.PhoneNumberID, messageID}]
	if c == nil {
		return false
	}
	if c.receipts++; typing {
		c.typing++
	}
	return true
}

func (h *history) courtesies(number Number, customer Customer) (receipts, typing int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c := h.find(number, customer); c != nil {
		return c.receipts, c.typing
	}
	return 0, 0
}

// anyConversation is for a template, which needs no window and opens none.
func (h *history) anyConversation(number Number, recipient Customer) (*conversation, Customer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.find(number, recipient)
	if c == nil {
		c = h.touch(number, recipient)
	}
	return c, c.customer
}

func (h *history) forget(c *conversation) {
	h.recent.Remove(c.position)
	for _, a := range c.addresses {
		if h.byAddress[a] == c {
			delete(h.byAddress, a)
		}
	}
}

// openConversation returns nil unless the recipient wrote within the window.
func (h *history) openConversation(number Number, recipient Customer, now time.Time) (*conversation, Customer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c := h.find(number, recipient); c != nil && now.Sub(c.lastWrote) < window {
		return c, c.customer
	}
	return nil, Customer{}
}

func (h *history) add(c *conversation, message Message) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c.messages = append(c.messages, message)
	h.arrivals = append(h.arrivals, c)
	if len(h.arrivals) > h.keep {
		oldest := h.arrivals[0]
		h.arrivals = h.arrivals[1:]
		oldest.messages[0] = Message{} // the array outlives the slice
		oldest.messages = oldest.messages[1:]
		oldest.forgotten++
	}
	close(h.arrived)
	h.arrived = make(chan struct{})
}

// after returns a customer's messages but for the first cursor of them, the
// next cursor, and a channel that closes when there may be more.
func (h *history) after(number Number, customer Customer, cursor int) (messages []Message, next int, more <-chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.find(number, customer)
	if c == nil {
		return nil, 0, h.arrived
	}
	skip := min(max(cursor-c.forgotten, 0), len(c.messages))
	return slices.Clone(c.messages[skip:]), c.forgotten + len(c.messages), h.arrived
}

func (h *history) find(number Number, customer Customer) *conversation {
	for _, form := range customer.addresses() {
		if c := h.byAddress[address{number.PhoneNumberID, form}]; c != nil {
			return c
		}
	}
	return nil
}
