package sandbox

import "strings"

// Customer is a WhatsApp user. One with a username may have no phone to show.
type Customer struct {
	Phone  string // digits with the country code; a leading + is ignored
	UserID string // business-scoped, such as BR.1234
	Name   string
}

func (c Customer) waID() string { return strings.TrimPrefix(c.Phone, "+") }

// addresses returns the forms under which a business reaches the customer.
func (c Customer) addresses() []string {
	var addresses []string
	if c.UserID != "" {
		addresses = append(addresses, c.UserID)
	}
	if c.Phone != "" {
		addresses = append(addresses, shortPhoneForm(c.waID()))
	}
	return addresses
}

// shortPhoneForm drops the mobile digit that WhatsApp treats as optional in
// Brazil, Mexico and Argentina.
func shortPhoneForm(digits string) string {
	switch {
	case len(digits) != 13:
		return digits
	case strings.HasPrefix(digits, "55") && digits[4] == '9':
		return digits[:4] + digits[5:]
	case strings.HasPrefix(digits, "521"), strings.HasPrefix(digits, "549"):
		return digits[:2] + digits[3:]
	}
	return digits
}
