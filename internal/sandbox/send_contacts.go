package sandbox

import (
	"slices"
	"strings"
)

const maxContacts = 257

type contactCards []struct {
	Name struct {
		Formatted string `json:"formatted_name"`
		First     string `json:"first_name"`
		Last      string `json:"last_name"`
	}
	Phones []struct {
		Phone, Type string
		WaID        string `json:"wa_id"`
	}
	Emails []struct{ Email, Type string }
}

func (cards contactCards) read(message *Message) *refusal {
	if len(cards) < 1 || len(cards) > maxContacts {
		return refuse(codeInvalidValue, "there are %d contacts; there must be 1 to %d", len(cards), maxContacts)
	}
	for _, card := range cards {
		if strings.TrimSpace(card.Name.Formatted) == "" || card.Name.First+card.Name.Last == "" {
			return refuse(codeMissingParameter, "a contact needs formatted_name, and first_name or last_name")
		}
		read := ContactCard{Name: card.Name.Formatted}
		for _, p := range card.Phones {
			if strings.Trim(p.WaID, "0123456789") != "" {
				return refuse(codeInvalidValue, "wa_id must be digits")
			}
			read.Phones = append(read.Phones, p.Phone)
		}
		for _, e := range card.Emails {
			read.Emails = append(read.Emails, e.Email)
		}
		if slices.Contains(read.Phones, "") || slices.Contains(read.Emails, "") {
			return refuse(codeMissingParameter, "a contact has an empty phone or email")
		}
		message.Contacts = append(message.Contacts, read)
	}
	return nil
}
