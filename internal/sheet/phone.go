package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/nyaruka/phonenumbers"
	"golang.org/x/text/unicode/norm"

	"github.com/flowai/flowai/internal/message"
)

const (
	minDigits, maxDigits = 7, 17
	maxPhoneLength       = 64
	// minBareDigits keeps a national number that lacks digits from passing for another country's.
	minBareDigits = 11
)

var (
	scientific = regexp.MustCompile(`^\+?(\d)(?:[.,](\d+))?[eE]\+?(\d{1,3})$`)
	// decimal is a phone that was stored as a number, and shown with a fraction.
	decimal = regexp.MustCompile(`^(\d{8,}|\d{1,3}(?:[.,]\d{3}){2,})[.,]00?$`)
	link    = regexp.MustCompile(`(?i)^(?:tel:|whatsapp:|(?:https?://)?wa\.me/)|@(?:c\.us|s\.whatsapp\.net)$`)
)

// phones reads phone numbers. The library's parser takes most of a list's
// time, so usual spellings are matched straight against its patterns.
type phones struct {
	region, code string
	// plans are by country code. Each is compiled when first needed; a code that no country has is nil.
	plans    map[string]*plan
	metadata []*phonenumbers.PhoneMetadata
	// rounds is set where a rounded number keeps no sign of it but its zeros.
	rounds bool
}

// plan matches the national numbers of a country code.
type plan struct{ mobile, other *regexp.Regexp }

func newPhones(region string) (*phones, error) {
	code := phonenumbers.GetCountryCodeForRegion(region)
	if code == 0 {
		return nil, refuse(WrongOption, "defaultRegion %.20q is not a country's two letters, such as BR", region)
	}
	collection, err := phonenumbers.MetadataCollection()
	if err != nil {
		return nil, err
	}
	return &phones{region: region, code: strconv.Itoa(code), plans: map[string]*plan{}, metadata: collection.GetMetadata()}, nil
}

// resembles is true of a phone, even a mangled one.
func (p *phones) resembles(cell string) bool {
	_, reason := p.read(cell)
	return reason == "" || reason == MangledPhone
}

// read gives the digits of E.164, or why it cannot.
func (p *phones) read(cell string) (string, Reason) {
	if cell == "" {
		return "", NoPhone
	}
	if len(cell) > maxPhoneLength {
		return "", InvalidPhone
	}
	if strings.ContainsFunc(cell, unicode.IsLetter) {
		if parts := scientific.FindStringSubmatch(cell); parts != nil {
			exponent, _ := strconv.Atoi(parts[3])
			if len(parts[2]) < exponent {
				return "", MangledPhone
			}
			cell = parts[1] + parts[2][:exponent]
		}
		cell = link.ReplaceAllString(cell, "")
	}
	if strings.ContainsAny(cell[max(0, len(cell)-3):], ".,") {
		cell = decimal.ReplaceAllString(cell, "$1")
	}
	digits, international := digitsOf(cell)
	if len(digits) < minDigits || len(digits) > maxDigits {
		return "", InvalidPhone
	}
	// A spreadsheet shows six digits of a number of twelve or more.
	if p.rounds && len(digits) >= 12 && len(strings.TrimRight(digits, "0")) <= 6 {
		return "", MangledPhone
	}
	if phone := p.resolve(digits, international); phone != "" {
		return phone, ""
	}
	return "", InvalidPhone
}

// digitsOf gives nothing for a text with more than a phone in it.
func digitsOf(cell string) (digits string, international bool) {
	kept := make([]byte, 0, maxPhoneLength)
	for _, r := range norm.NFKC.String(cell) {
		switch {
		case r >= '0' && r <= '9':
			kept = append(kept, byte(r))
		case r == '+' && len(kept) == 0:
			international = true
		// A number that is copied from WhatsApp comes with invisible marks and its own dashes.
		case !strings.ContainsRune(" -().,/'’_−", r) && !unicode.In(r, unicode.White_Space, unicode.Pd, unicode.Cf):
			return "", false
		}
	}
	return string(kept), international
}

// resolve prefers the list's own country to any other.
func (p *phones) resolve(digits string, international bool) string {
	if !international {
		if phone := p.valid(p.code+digits, false); phone != "" {
			return phone
		}
		if national, hasTrunk := strings.CutPrefix(digits, "0"); hasTrunk {
			if phone := p.valid(p.code+national, false); phone != "" {
				return phone
			}
		}
	}
	if international || strings.HasPrefix(digits, p.code) {
		if phone := p.valid(digits, false); phone != "" {
			return phone
		}
	}
	// What is left has prefixes for trunks, carriers or calls abroad.
	written := digits
	if international {
		written = "+" + digits
	}
	if number, err := phonenumbers.Parse(written, p.region); err == nil {
		if phone := p.valid(phonenumbers.Format(number, phonenumbers.E164)[1:], false); phone != "" {
			return phone
		}
	}
	if abroad, dialled := strings.CutPrefix(digits, "00"); dialled {
		return p.valid(abroad, false)
	}
	if len(digits) >= minBareDigits {
		return p.valid(digits, true)
	}
	return ""
}

// valid gives a number with its country code as it should be dialled, or nothing if no such number can exist.
func (p *phones) valid(digits string, onlyMobile bool) string {
	// Argentina's mark of a mobile is still dialled; Mexico's is not, and Brazil's ninth digit must be.
	if !strings.HasPrefix(digits, "549") {
		digits = message.CanonicalPhone(digits)
	}
	for length := 1; length <= 3 && length < len(digits); length++ {
		if plan := p.plan(digits[:length]); plan != nil {
			if national := digits[length:]; plan.mobile.MatchString(national) || !onlyMobile && plan.other.MatchString(national) {
				return digits
			}
			break
		}
	}
	return ""
}

func (p *phones) plan(code string) *plan {
	found, known := p.plans[code]
	if known {
		return found
	}
	var mobile, other []string
	for _, country := range p.metadata {
		if strconv.Itoa(int(country.GetCountryCode())) == code {
			mobile = append(mobile, country.GetMobile().GetNationalNumberPattern())
			other = append(other, country.GetFixedLine().GetNationalNumberPattern(), country.GetVoip().GetNationalNumberPattern())
		}
	}
	if mobile != nil {
		found = &plan{mobile: anyOf(mobile), other: anyOf(other)}
	}
	p.plans[code] = found
	return found
}

func anyOf(patterns []string) *regexp.Regexp {
	return regexp.MustCompile("^(?:" + strings.Join(patterns, "|") + ")$")
}
