package answer

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	cpfPattern  = regexp.MustCompile(`^\d{11}$`)
	cnpjPattern = regexp.MustCompile(`^[\dA-Z]{12}\d\d$`)
	cepPattern  = regexp.MustCompile(`^(?:0[1-9]|[1-9]\d)\d{6}$`)
)

// CPF reads a person's tax number, and gives its 11 digits.
func CPF(text string) (string, bool) { return taxNumber(text, cpfPattern, 11) }

// CNPJ reads a company's tax number, of digits or alphanumeric, and gives its
// 14 characters in upper case.
func CNPJ(text string) (string, bool) { return taxNumber(text, cnpjPattern, 9) }

// CEP reads a postcode, and gives its 8 digits.
func CEP(text string) (string, bool) {
	if code := unpunctuated(text); cepPattern.MatchString(code) {
		return code, true
	}
	return "", false
}

func taxNumber(text string, pattern *regexp.Regexp, maxWeight int) (string, bool) {
	code := unpunctuated(text)
	// One digit repeated passes the check, and belongs to nobody.
	if !pattern.MatchString(code) || strings.Count(code, code[:1]) == len(code) {
		return "", false
	}
	for _, at := range []int{len(code) - 2, len(code) - 1} {
		if code[at] != checkDigit(code[:at], maxWeight) {
			return "", false
		}
	}
	return code, true
}

// checkDigit is modulo 11, with weights that rise from 2 at the right and
// start over past maxWeight. A letter counts as its distance from '0' in ASCII.
func checkDigit(code string, maxWeight int) byte {
	sum := 0
	for i := range len(code) {
		sum += int(code[len(code)-1-i]-'0') * (2 + i%(maxWeight-1))
	}
	return '0' + byte(sum*10%11%10)
}

func unpunctuated(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("./ ", r) || unicode.Is(unicode.Pd, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, Fold(text))
}
