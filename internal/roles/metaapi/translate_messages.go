package metaapi

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
)

type profile struct {
	Profile struct{ Name, Username string }
	WaID    string `json:"wa_id"`
	UserID  string `json:"user_id"`
}

// indexContacts keys profiles by phone and by user id and, if there is only one, by "".
func indexContacts(profiles []profile) map[string]profile {
	if len(profiles) == 0 {
		return nil
	}
	index := make(map[string]profile, 2*len(profiles))
	for _, p := range profiles {
		index[p.WaID], index[p.UserID] = p, p
	}
	if delete(index, ""); len(profiles) == 1 {
		index[""] = profiles[0]
	}
	return index
}

var (
	phoneForm  = regexp.MustCompile(`^\d{0,20}$`)
	userIDForm = regexp.MustCompile(`^[!-~]*$`)
	// The notice of a changed user id may name the former one only in its text.
	formerUserID = regexp.MustCompile(`changed from ([A-Z]{2}\.\w+) to \S+$`)
)

const maxUserID = 256

// An inbox translates the items that one change brings for one number.
type inbox struct {
	account  string
	contacts map[string]profile
}

func (in inbox) message(item []byte) (choreo.Output, error) {
	m, err := message.ParseInbound(item)
	if err != nil {
		return choreo.Output{}, err
	}
	// Where such a notice lists a contact, that may already have the new id.
	if m.Type == "system" && m.From.UserID == "" {
		if match := formerUserID.FindStringSubmatch(m.Text); match != nil {
			m.From.UserID = match[1]
		}
	}
	return queue(in.incoming(m.From, item))
}

// echo takes what a person sent from the Business app. It shares its customer's lane, so the history keeps their order.
func (in inbox) echo(item []byte) (choreo.Output, error) {
	if _, err := message.ParseInbound(item); err != nil {
		return choreo.Output{}, err
	}
	var echo struct {
		To     string
		UserID string `json:"to_user_id"`
	}
	if err := json.Unmarshal(item, &echo); err != nil {
		return choreo.Output{}, fmt.Errorf("unreadable echo: %w", err)
	}
	e := in.incoming(message.Address{Phone: echo.To, UserID: echo.UserID}, item)
	e.Echo = true
	return queue(e)
}

// incoming completes what an item says of its customer from the change's contacts.
func (in inbox) incoming(customer message.Address, item []byte) event.Incoming {
	contact, listed := in.contacts[cmp.Or(customer.UserID, customer.Phone)]
	if !listed && customer.Phone != "" {
		contact = in.contacts[customer.Phone]
	}
	return event.Incoming{
		ChannelType: topology.WhatsApp, Account: in.account, Name: cmp.Or(contact.Profile.Name, contact.Profile.Username), Message: item,
		From: message.Address{Phone: strings.TrimPrefix(cmp.Or(customer.Phone, contact.WaID), "+"), UserID: cmp.Or(customer.UserID, contact.UserID)},
	}
}

func queue(e event.Incoming) (choreo.Output, error) {
	if e.From == (message.Address{}) || !phoneForm.MatchString(e.From.Phone) || !usableUserID(e.From.UserID) {
		return choreo.Output{}, errors.New("the message names no usable sender")
	}
	// Meta may leave the phone out of any message, but not the user id once it gives one.
	return choreo.To(topology.Incoming, e.Account+":"+cmp.Or(e.From.UserID, message.CanonicalPhone(e.From.Phone)), e), nil
}

func usableUserID(id string) bool { return len(id) <= maxUserID && userIDForm.MatchString(id) }
