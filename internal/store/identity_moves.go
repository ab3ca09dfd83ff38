package store

import (
	"cmp"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// A customer who moves to another phone or user id stays one contact. The former
// alias is kept, retired, so that a late or repeated webhook still finds them.

func (a Arrival) movedTo() Sender {
	return Sender{ChannelType: a.From.ChannelType, Address: a.Message.Notice.Moved}
}

// releasePhone forgets a retired phone that has been used since: it has another owner.
func (d *directory) releasePhone(arrival Arrival) {
	if len(d.retired) == 0 {
		return
	}
	alias := phoneAlias(arrival.From.Address.Phone)
	if at, retired := d.retired[alias]; retired && arrival.Message.Type != "system" && cmp.Or(arrival.Message.SentAt, d.now).After(at) {
		delete(d.retired, alias)
		delete(d.contacts, alias)
	}
}

// current is the sender's address, less what has been retired.
func (d *directory) current(from Sender) message.Address {
	address := from.Address
	if len(d.retired) == 0 {
		return address
	}
	if _, retired := d.retired[phoneAlias(address.Phone)]; retired {
		address.Phone = ""
	}
	if _, retired := d.retired[from.userAlias()]; retired {
		address.UserID = ""
	}
	return address
}

// move follows a notice. If the new address has written already, it has a contact of its own, and both stay.
func (d *directory) move(arrival Arrival, contact *Contact, chat *Chat) {
	from, to, at := arrival.From, arrival.movedTo(), arrival.Message.SentAt
	follow := func(named bool, former, next string) bool {
		retiredAt, retired := d.retired[next]
		if d.contacts[next] != nil && (!retired || !at.After(retiredAt)) {
			return false
		}
		delete(d.retired, next)
		d.contacts[next], d.newAliases[next], d.changedChats[chat.ID] = contact, contact, chat
		if named {
			d.retired[former], d.retiring[former] = at, at
		}
		return true
	}
	if to.Address.Phone != "" && follow(from.Address.Phone != "", phoneAlias(from.Address.Phone), phoneAlias(to.Address.Phone)) {
		chat.Phone, contact.Phone = to.Address.Phone, "+"+to.Address.Phone
		d.noteChange(contact)
	}
	if to.Address.UserID != "" && follow(from.Address.UserID != "", from.userAlias(), to.userAlias()) {
		chat.UserID = message.Clean(to.Address.UserID)
	}
}

// freeRetired makes room for the new aliases that were somebody's before.
func (d *directory) freeRetired(tx *gorm.DB) error {
	rows := newBatch("taken text")
	for _, alias := range sortedKeys(d.newAliases) {
		rows.add(alias)
	}
	return rows.run(tx, nil, `DELETE FROM contact_aliases WHERE alias IN (SELECT taken FROM batch) AND retired_at IS NOT NULL`)
}

func (d *directory) saveRetirements(tx *gorm.DB) error {
	rows := newBatch("former text", "moved_at timestamptz")
	for _, alias := range sortedKeys(d.retiring) {
		rows.add(alias, d.retiring[alias])
	}
	return rows.run(tx, nil, `UPDATE contact_aliases SET retired_at = moved_at FROM batch WHERE alias = former`)
}
