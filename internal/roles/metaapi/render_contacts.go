package metaapi

import (
	"strings"

	"github.com/flowai/flowai/internal/message"
)

type contactCard struct {
	Name struct {
		Formatted string `json:"formatted_name"`
		// Meta refuses a name that has none of its parts.
		First string `json:"first_name"`
		Last  string `json:"last_name,omitempty"`
	} `json:"name"`
	Phones []contactPhone `json:"phones,omitempty"`
	Emails []contactEmail `json:"emails,omitempty"`
}

type contactPhone struct {
	Phone string `json:"phone"`
	// With WaID the card offers to write to the number; without, to invite it to WhatsApp.
	WaID string `json:"wa_id,omitempty"`
}

type contactEmail struct {
	Email string `json:"email"`
}

func renderContacts(cards []message.ContactCard) []contactCard {
	rendered := make([]contactCard, len(cards))
	for i, card := range cards {
		r := &rendered[i]
		r.Name.Formatted = strings.TrimSpace(card.Name)
		r.Name.First, r.Name.Last, _ = strings.Cut(r.Name.Formatted, " ")
		if phone := strings.TrimSpace(card.Phone); phone != "" {
			r.Phones = []contactPhone{{phone, internationalDigits(phone)}}
		}
		if email := strings.TrimSpace(card.Email); email != "" {
			r.Emails = []contactEmail{{email}}
		}
	}
	return rendered
}

// internationalDigits gives nothing for a number that does not say its country.
func internationalDigits(phone string) string {
	if !strings.HasPrefix(phone, "+") {
		return ""
	}
	return strings.Join(strings.FieldsFunc(phone, func(r rune) bool { return r < '0' || r > '9' }), "")
}
