package store

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
)

// Person is every name under which something may be held on a contact, or on several.
type Person struct {
	// ContactIDs include those that were merged away.
	ContactIDs, SessionIDs []string
	// Aliases are as in the table of them.
	Aliases []string
}

// Person finds a contact's names.
func (s *Store) Person(ctx context.Context, contactID string) (Person, error) {
	p, err := personOf(s.reads.WithContext(ctx), []string{contactID})
	return p, classify(err)
}

func personOf(db *gorm.DB, contactIDs []string) (p Person, err error) {
	var chats []Chat
	if err := db.Find(&chats, "contact_id IN ?", contactIDs).Error; err != nil {
		return p, err
	}
	for _, chat := range chats {
		p.SessionIDs = append(p.SessionIDs, topology.SessionID(chat.ChannelType, chat.ID))
	}
	if err = db.Raw("SELECT former_id FROM contact_merges WHERE contact_id IN ?", contactIDs).Scan(&p.ContactIDs).Error; err == nil {
		err = db.Raw("SELECT alias FROM contact_aliases WHERE contact_id IN ?", contactIDs).Scan(&p.Aliases).Error
	}
	p.ContactIDs = append(p.ContactIDs, contactIDs...)
	return p, err
}

func (p Person) chatIDs() (chatIDs []string) {
	for _, id := range p.SessionIDs {
		chatIDs = append(chatIDs, topology.ChatID(id))
	}
	return chatIDs
}

// addresses gives each phone in the digits of all its forms.
func (p Person) addresses() (phones, userIDs []string) {
	for _, alias := range p.Aliases {
		if kind, address, _ := strings.Cut(alias, ":"); kind == "phone" {
			phones = append(phones, message.PhoneForms(address)...)
		} else {
			userIDs = append(userIDs, address)
		}
	}
	return phones, userIDs
}

// Senders lists the phones and user ids by which providers know the person.
func (p Person) Senders() []string {
	phones, userIDs := p.addresses()
	return append(phones, userIDs...)
}

// minMention is the length from which an id that is found in a text is no coincidence. A site may call its user 42.
const minMention = 10

// Mentions lists the texts by which a record that names no chat is known to be about the person.
func (p Person) Mentions() []string {
	return slices.DeleteFunc(slices.Concat(p.ContactIDs, p.chatIDs(), p.Senders()), func(text string) bool { return len(text) < minMention })
}

var listName = regexp.MustCompile(`@\w+`)

// selecting gives the condition for a person's rows. It is empty if there can be none.
func (s *Store) selecting(h holding, p Person) (where string, args []any) {
	phones, userIDs := p.addresses()
	lists := map[string][]string{"@contacts": p.ContactIDs, "@chats": p.chatIDs(), "@hashes": hashesOf(p.Aliases), "@userIDs": userIDs, "@phones": phones}
	possible := len(h.mentioning) > 0
	where = listName.ReplaceAllStringFunc(h.where, func(name string) string {
		args, possible = append(args, lists[name]), possible || len(lists[name]) > 0
		return "?"
	})
	if !possible {
		return "", nil
	}
	if len(h.mentioning) == 0 {
		return "(" + where + ")", args
	}
	var tests []string
	for _, column := range h.mentioning {
		test := "instr(CAST(%s AS TEXT), ?) > 0"
		if s.postgres() {
			if test = "strpos(%s, ?) > 0"; column == h.bytes {
				test = "strpos(encode(%s, 'escape'), ?) > 0"
			}
		}
		for _, mention := range p.Mentions() {
			tests, args = append(tests, fmt.Sprintf(test, column)), append(args, mention)
		}
	}
	if where != "" {
		where += " AND "
	}
	return where + "(" + strings.Join(tests, " OR ") + ")", args
}

// ExportPerson gives every row that is held on a person to emit. The rows of one table come together.
func (s *Store) ExportPerson(ctx context.Context, p Person, emit func(table string, row map[string]any) error) error {
	all := holdings()
	slices.SortStableFunc(all, func(a, b holding) int { return strings.Compare(a.table, b.table) })
	for _, h := range all {
		if where, args := s.selecting(h, p); where != "" && !h.unexported {
			if err := s.exportRows(ctx, h, where, args, emit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) exportRows(ctx context.Context, h holding, where string, args []any, emit func(string, map[string]any) error) error {
	rows, err := s.reads.WithContext(ctx).Raw("SELECT * FROM "+h.table+" WHERE "+where+" ORDER BY "+h.keyColumns(), args...).Rows()
	if err != nil {
		return classify(err)
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	if err != nil {
		return classify(err)
	}
	for rows.Next() {
		values, places := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			places[i] = &values[i]
		}
		if err := rows.Scan(places...); err != nil {
			return classify(err)
		}
		row := map[string]any{}
		for i, column := range columns {
			if bytes, ok := values[i].([]byte); ok {
				values[i] = string(bytes)
			}
			if values[i] != nil && !slices.Contains(h.private, column) {
				row[column] = values[i]
			}
		}
		if err := emit(h.table, row); err != nil {
			return err
		}
	}
	return classify(rows.Err())
}
