package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// Sender is who wrote to which channel.
type Sender struct {
	Channel, ChannelType string
	Address              message.Address
	Name                 string
}

func phoneAlias(phone string) string { return "phone:" + message.Clean(message.CanonicalPhone(phone)) }

func (s Sender) userAlias() string { return s.ChannelType + ":" + message.Clean(s.Address.UserID) }

// aliases lists the sender's names, the most telling first: phones change hands, user ids do not.
func (s Sender) aliases() (aliases []string) {
	if s.Address.UserID != "" {
		aliases = append(aliases, s.userAlias())
	}
	if s.Address.Phone != "" {
		aliases = append(aliases, phoneAlias(s.Address.Phone))
	}
	return aliases
}

// identifyRounds bounds how often a batch starts over because another process met one of its newcomers first.
const identifyRounds = 5

// identify returns each arrival's chat, and creates or updates contacts and chats as needed.
func (s *Store) identify(ctx context.Context, arrivals []Arrival) (chats []*Chat, err error) {
	for range identifyRounds {
		var d *directory
		if d, err = s.lookUp(ctx, arrivals); err != nil {
			return nil, err
		}
		chats = make([]*Chat, len(arrivals))
		for i, arrival := range arrivals {
			chats[i] = d.chatOf(arrival)
		}
		if len(d.newAliases)+len(d.retiring)+len(d.changedContacts)+len(d.changedChats) == 0 {
			return chats, nil
		}
		if err = s.transaction(ctx, d.save); !lostRace(err) {
			break
		}
	}
	return chats, err
}

// ChatWith finds or makes the chat with someone who need not have written.
func (s *Store) ChatWith(ctx context.Context, to Sender) (chatID string, err error) {
	chats, err := s.identify(ctx, []Arrival{{From: to}})
	if err != nil {
		return "", classify(err)
	}
	return chats[0].ID, nil
}

// directory is what the database knows of a batch's senders, and what it must learn.
type directory struct {
	now      time.Time
	contacts map[string]*Contact // by alias
	chats    map[[3]string]*Chat // by contact, line and channel
	// retired has the aliases that their contacts have moved on from, and when.
	retired map[string]time.Time

	newAliases map[string]*Contact
	retiring   map[string]time.Time
	// These two, by id, include the new ones.
	changedContacts map[string]*Contact
	changedChats    map[string]*Chat
}

func (s *Store) lookUp(ctx context.Context, arrivals []Arrival) (*directory, error) {
	asked := newBatch("asked_alias text", "asked_channel text")
	for _, arrival := range arrivals {
		for _, alias := range append(arrival.From.aliases(), arrival.movedTo().aliases()...) {
			asked.add(alias, arrival.From.Channel)
		}
	}
	var rows []struct {
		Alias, ContactID, Line, Name, ContactPhone    string
		ChatID, Channel, Phone, UserID, PromisedStart string
		TicketID, TicketKind, Queue                   string
		Snapshot                                      []byte
		Named                                         bool
		LastInboundAt, LastMessageAt, RetiredAt       time.Time
		NoticesUntil                                  time.Time
	}
	err := asked.run(s.writes.WithContext(ctx), &rows, `
		SELECT a.alias, a.retired_at, a.contact_id, a.line, contacts.name, contacts.named, contacts.phone AS contact_phone,
			chats.id AS chat_id, chats.channel, chats.phone, chats.user_id, chats.last_inbound_at, chats.last_message_at, chats.promised_start, chats.notices_until,
			tickets.id AS ticket_id, tickets.kind AS ticket_kind, tickets.queue, tickets.snapshot
		FROM batch
		CROSS JOIN contact_aliases a
		JOIN contacts ON contacts.id = a.contact_id
		LEFT JOIN chats ON chats.contact_id = a.contact_id AND chats.channel = asked_channel AND chats.line = a.line
		LEFT JOIN tickets ON tickets.chat_id = chats.id AND tickets.status <> 'closed'
		WHERE a.alias = asked_alias`)
	if err != nil {
		return nil, err
	}
	d := &directory{
		now: s.now(), contacts: map[string]*Contact{}, chats: map[[3]string]*Chat{},
		retired: map[string]time.Time{}, retiring: map[string]time.Time{},
		newAliases: map[string]*Contact{}, changedContacts: map[string]*Contact{}, changedChats: map[string]*Chat{},
	}
	byLine := map[[2]string]*Contact{}
	for _, row := range rows {
		line, chat := [2]string{row.ContactID, row.Line}, [3]string{row.ContactID, row.Line, row.Channel}
		if byLine[line] == nil {
			byLine[line] = &Contact{ID: row.ContactID, Name: row.Name, Named: row.Named, Phone: row.ContactPhone, line: row.Line}
		}
		d.contacts[row.Alias] = byLine[line]
		if !row.RetiredAt.IsZero() {
			d.retired[row.Alias] = row.RetiredAt
		}
		if row.ChatID != "" {
			d.chats[chat] = &Chat{
				ID: row.ChatID, ContactID: row.ContactID, Channel: row.Channel, Phone: row.Phone, UserID: row.UserID, line: row.Line,
				LastInboundAt: row.LastInboundAt, LastMessageAt: row.LastMessageAt, PromisedStart: row.PromisedStart, noticesUntil: row.NoticesUntil,
			}
		}
		if row.TicketID != "" {
			d.chats[chat].OpenTicket = &Ticket{ID: row.TicketID, Kind: row.TicketKind, Queue: row.Queue, Snapshot: row.Snapshot}
		}
	}
	return d, nil
}

func (d *directory) contactOf(from Sender) *Contact {
	var contact *Contact
	aliases := from.aliases()
	for _, alias := range aliases {
		contact = cmp.Or(contact, d.contacts[alias])
	}
	if contact == nil {
		contact = &Contact{ID: ids.New(d.now), isNew: true}
		d.changedContacts[contact.ID] = contact
	}
	for _, alias := range aliases {
		if d.contacts[alias] == nil {
			d.contacts[alias], d.newAliases[alias] = contact, contact
		}
	}
	return contact
}

func (d *directory) chatOf(arrival Arrival) *Chat {
	from := arrival.From
	d.releasePhone(arrival)
	contact := d.contactOf(from)
	from.Address = d.current(from)
	key := [3]string{contact.ID, contact.line, from.Channel}
	chat := d.chats[key]
	if chat == nil {
		chat = &Chat{ID: ids.New(d.now), ContactID: contact.ID, line: contact.line, Channel: from.Channel, LastMessageAt: cmp.Or(arrival.Message.SentAt, d.now.Truncate(time.Second))}
		d.chats[key], d.changedChats[chat.ID] = chat, chat
	}
	chat.ChannelType = from.ChannelType

	// A webhook that comes days late fills gaps, but undoes no newer fact.
	learn := func(known *string, told string) bool {
		told = message.Clean(told)
		changes := told != "" && told != *known && (*known == "" || !arrival.Message.SentAt.Before(chat.LastInboundAt))
		if changes {
			*known = told
		}
		return changes
	}
	if newPhone, newID := learn(&chat.Phone, from.Address.Phone), learn(&chat.UserID, from.Address.UserID); newPhone || newID {
		d.changedChats[chat.ID] = chat
	}
	newPhone := from.Address.Phone != "" && learn(&contact.Phone, "+"+from.Address.Phone)
	if newName := !contact.Named && learn(&contact.Name, from.Name); newName || newPhone {
		d.noteChange(contact)
	}
	d.move(arrival, contact, chat)
	chat.Contact = *contact
	return chat
}

// noteChange lets only a merged contact's main line give it its phone and name.
func (d *directory) noteChange(contact *Contact) {
	if contact.line == "" {
		d.changedContacts[contact.ID] = contact
	}
}

// save loses the race if another process has meanwhile stored one of the newcomers, or merged or erased a contact.
func (d *directory) save(tx *gorm.DB) error {
	contacts := newBatch("id text", "name text", "phone text", "created_at timestamptz")
	changes := newBatch("contact text", "new_name text", "new_phone text")
	for _, id := range sortedKeys(d.changedContacts) {
		if c := d.changedContacts[id]; c.isNew {
			contacts.add(id, c.Name, orNull(c.Phone), d.now)
		} else {
			changes.add(id, c.Name, orNull(c.Phone))
		}
	}
	aliases := newAliasBatch()
	for _, alias := range sortedKeys(d.newAliases) {
		aliases.add(alias, d.newAliases[alias].ID, d.newAliases[alias].line, hashOf(alias))
	}
	chats := newBatch("id text", "contact_id text", "channel text", "channel_type text", "phone text", "user_id text",
		"last_message_at timestamptz", "created_at timestamptz", "line text")
	for _, id := range sortedKeys(d.changedChats) {
		chat := d.changedChats[id]
		chats.add(id, chat.ContactID, chat.Channel, chat.ChannelType, orNull(chat.Phone), orNull(chat.UserID), chat.LastMessageAt, d.now, chat.line)
	}

	if err := contacts.run(tx, nil, `INSERT INTO contacts (id, name, phone, created_at) SELECT * FROM batch`); err != nil {
		return err
	}
	if err := changes.run(tx, nil, `
		UPDATE contacts SET name = CASE WHEN named THEN name ELSE new_name END, phone = COALESCE(new_phone, phone) FROM batch WHERE id = contact`); err != nil {
		return err
	}
	if err := d.freeRetired(tx); err != nil {
		return err
	}
	if err := aliases.run(tx, nil, insertAliases); err != nil {
		return err
	}
	if err := d.saveRetirements(tx); err != nil {
		return err
	}
	return chats.run(tx, nil, `
		INSERT INTO chats (id, contact_id, channel, channel_type, phone, user_id, last_message_at, created_at, line) SELECT * FROM batch WHERE true
		ON CONFLICT (id) DO UPDATE SET phone = COALESCE(excluded.phone, chats.phone), user_id = COALESCE(excluded.user_id, chats.user_id)`)
}
