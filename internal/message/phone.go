package message

import "strings"

// CanonicalPhone gives the one spelling under which a phone number is looked
// up. WhatsApp knows mobiles of three countries by two numbers each, and may
// use either. It takes and returns digits with the country code.
func CanonicalPhone(digits string) string {
	digits = strings.TrimPrefix(digits, "+")
	switch {
	case len(digits) == 12 && strings.HasPrefix(digits, "55") && digits[4] >= '6':
		// Brazil put a ninth digit before mobiles; landlines start with 2 to 5.
		return digits[:4] + "9" + digits[4:]
	case len(digits) == 13 && (strings.HasPrefix(digits, "521") || strings.HasPrefix(digits, "549")):
		// Mexico and Argentina may mark a mobile after the country code.
		return digits[:2] + digits[3:]
	}
	return digits
}

// PhoneForms lists every number that has the same CanonicalPhone, that one first.
func PhoneForms(digits string) []string {
	canonical := CanonicalPhone(digits)
	forms := []string{canonical}
	if len(canonical) > 5 {
		for _, other := range []string{canonical[:4] + canonical[5:], canonical[:2] + "1" + canonical[2:], canonical[:2] + "9" + canonical[2:]} {
			if CanonicalPhone(other) == canonical {
				forms = append(forms, other)
			}
		}
	}
	return forms
}
