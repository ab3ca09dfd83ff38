package answer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow/locale"
)

var (
	ordinalPattern = regexp.MustCompile(`\b(\d{1,2})(?:o|°|st|nd|rd|th)`)
	compactPattern = regexp.MustCompile(`^(\d\d)(\d\d)(\d{4})$`)
)

// yearsAhead is how far into the future a year of two digits may lie.
const yearsAhead = 10

// Date reads 09/03/2027 in the locale's order, 2027-03-09, 9 de março, or a
// word such as amanhã, and gives 2027-03-09. With no year it is the next such
// day, today included.
func Date(text string, l locale.Locale, today time.Time) (iso string, ok bool) {
	today = time.Date(today.Year(), today.Month(), today.Day(), 0, 0, 0, 0, time.UTC)
	text = Fold(text)
	if days, near := l.NearDays()[text]; near {
		return today.AddDate(0, 0, days).Format(time.DateOnly), true
	}
	parts := dateParts(text)
	if len(parts) < 2 || len(parts) > 3 {
		return "", false
	}
	switch {
	case len(parts) == 3 && len(parts[0]) == 4 && smallNumber(parts[0]) > 0:
		slices.Reverse(parts)
	case namedMonth(parts[0], l) > 0, l.MonthFirst() && namedMonth(parts[1], l) == 0:
		parts[0], parts[1] = parts[1], parts[0]
	}
	day, month := smallNumber(parts[0]), max(smallNumber(parts[1]), namedMonth(parts[1], l))
	if len(parts) == 3 {
		year, known := fullYear(parts[2], today.Year())
		if !known {
			return "", false
		}
		return calendarDate(year, month, day)
	}
	// 29 February may be eight years off.
	for year := today.Year(); year <= today.Year()+8; year++ {
		if iso, ok = calendarDate(year, month, day); ok && iso >= today.Format(time.DateOnly) {
			return iso, true
		}
	}
	return "", false
}

func dateParts(text string) []string {
	text = compactPattern.ReplaceAllString(ordinalPattern.ReplaceAllString(text, "$1"), "$1 $2 $3")
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/-., ", r) })
	return slices.DeleteFunc(parts, func(word string) bool {
		return slices.Contains([]string{"dia", "de", "del", "el", "the", "of"}, word)
	})
}

// smallNumber is -1 for anything but up to four digits.
func smallNumber(text string) int {
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil || len(text) > 4 {
		return -1
	}
	return int(n)
}

// namedMonth counts from 1, and is 0 for a word that does not start a month's name.
func namedMonth(word string, l locale.Locale) int {
	months := l.Months()
	return 1 + slices.IndexFunc(months[:], func(name string) bool {
		return len(word) >= 3 && strings.HasPrefix(simplify(name), word)
	})
}

func fullYear(text string, current int) (int, bool) {
	year := smallNumber(text)
	if len(text) == 2 && year >= 0 {
		latest := current + yearsAhead
		return latest - (latest-year)%100, true
	}
	return year, year >= 1900 && year < 2200
}

func calendarDate(year, month, day int) (string, bool) {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return "", false
	}
	return date.Format(time.DateOnly), true
}
