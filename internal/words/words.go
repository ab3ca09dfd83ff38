// Package words cuts text into the words by which it is searched. Doing so
// here, and not in SQL, makes both databases agree whatever their locale.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/flowai/flowai/internal/message"
)

const (
	// maxLength is how many letters of a word count, and maxWords how many words of a text.
	maxLength = 40
	maxWords  = 4000
	// minPhoneDigits is the shortest part of a phone number by which it is found.
	minPhoneDigits = 4
)

// Of lists a text's distinct words, sorted, in lower case and without accents. They hold only letters and digits.
func Of(text string) []string {
	all := strings.Fields(strings.Map(fold, norm.NFKD.String(text)))
	all = all[:min(len(all), maxWords)]
	for i, word := range all {
		if utf8.RuneCountInString(word) > maxLength {
			all[i] = string([]rune(word)[:maxLength])
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Phrase is a text's words as they come, folded as by Of, so that two spellings of it are equal.
func Phrase(text string) string {
	return strings.Join(strings.Fields(strings.Map(fold, norm.NFKD.String(text))), " ")
}

func fold(r rune) rune {
	switch {
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		// Going through the capital makes one letter of the two Greek sigmas.
		return unicode.ToLower(unicode.ToUpper(r))
	case unicode.IsMark(r) || r == '\u00ad':
		return -1
	}
	return ' '
}

// OfPhone lists the ways in which a number in E.164 may begin when somebody
// types it: with or without its country and area codes, and Brazil's ninth digit.
func OfPhone(phone string) (endings []string) {
	digits := strings.Join(Of(phone), "")
	canonical := message.CanonicalPhone(digits)
	spellings := []string{digits, canonical}
	if len(canonical) == 13 && strings.HasPrefix(canonical, "55") {
		spellings = append(spellings, canonical[:4]+canonical[5:])
	}
	const shortestSubscriber = 7
	for _, spelling := range spellings {
		for length := minPhoneDigits; length <= len(spelling); length++ {
			if length == minPhoneDigits || length >= shortestSubscriber {
				endings = append(endings, spelling[len(spelling)-length:])
			}
		}
	}
	slices.Sort(endings)
	return slices.Compact(endings)
}

// AsPhone gives the digits of a text that is written like a phone number, or a part of one. Otherwise it is empty.
func AsPhone(text string) string {
	var digits strings.Builder
	for _, r := range text {
		switch {
		case r >= '0' && r <= '9':
			digits.WriteRune(r)
		// A number that is copied from WhatsApp comes with invisible marks and its own dashes.
		case !strings.ContainsRune("+()./", r) && !unicode.In(r, unicode.White_Space, unicode.Pd, unicode.Cf):
			return ""
		}
	}
	const longestSubscriber = 9
	number := digits.String()
	if len(number) > longestSubscriber {
		number = strings.TrimLeft(number, "0") // as dialled from another area or country
	}
	// A shorter Brazilian number may be a longer one half typed, and is known in both forms anyway.
	if !strings.HasPrefix(number, "55") {
		number = message.CanonicalPhone(number)
	}
	if len(number) < minPhoneDigits {
		return ""
	}
	return number[:min(len(number), maxLength)]
}
