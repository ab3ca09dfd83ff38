package answer

import (
	"regexp"
	"strings"

	"github.com/nyaruka/phonenumbers"

	"github.com/flowai/flowai/internal/flow/locale"
	"github.com/flowai/flowai/internal/message"
)

const maxEmailLength = 254

// Narrower than the standard, which allows quotes, comments and hosts with no dot.
var (
	emailPattern = regexp.MustCompile(`^[a-z0-9_%+'=&#-]+(?:\.[a-z0-9_%+'=&#-]+)*@(?:[\pL\d](?:[\pL\d-]*[\pL\d])?\.)+\pL[\pL\d-]*\pL$`)
	phonePattern = regexp.MustCompile(`^[\d\p{Pd} ().+]{6,30}$`)
)

// Email reads an address, and gives it in lower case.
func Email(text string) (string, bool) {
	address := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "."))
	if len(address) > maxEmailLength || !emailPattern.MatchString(address) {
		return "", false
	}
	return address, true
}

// Phone reads a number of the locale's country, or any with its country code,
// and gives it as +5511987654321.
func Phone(text string, l locale.Locale) (string, bool) {
	// The library would dial letters as on a keypad.
	if text = simplify(text); !phonePattern.MatchString(text) {
		return "", false
	}
	number, err := phonenumbers.Parse(text, l.Region())
	if err != nil {
		return "", false
	}
	written := phonenumbers.Format(number, phonenumbers.E164)
	// A Brazilian mobile is often given without its ninth digit.
	for _, candidate := range []string{written, "+" + message.CanonicalPhone(written)} {
		if number, err := phonenumbers.Parse(candidate, ""); err == nil && phonenumbers.IsValidNumber(number) {
			return candidate, true
		}
	}
	return "", false
}
