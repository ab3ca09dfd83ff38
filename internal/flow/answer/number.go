package answer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow/locale"
)

// maxDigits is how many a float64 keeps exactly.
const maxDigits = 15

const currencySign = `(?:(?:r|us)?\$|[€£]|brl|usd|eur)`

var (
	amountPattern  = regexp.MustCompile(`^([-+]?) ?` + currencySign + `? ?(-?)([\d., ]*\d)[.!]? ?(?:` + currencySign + `|reais|real|euros?|pesos?|dolar(?:es)?|dollars?)?[.!]?$`)
	groupedPattern = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:_\d{3})+)$`)
)

// Number reads 12, 1.234,56 or R$ 10. The locale decides what 1.234 is. The
// other convention is read only where the locale's gives no meaning, as in 12.5.
func Number(text string, l locale.Locale) (float64, bool) {
	match := amountPattern.FindStringSubmatch(strings.ReplaceAll(simplify(text), "−", "-"))
	if match == nil || match[1] != "" && match[2] != "" {
		return 0, false
	}
	decimal, group := ",", "."
	if l.Decimal() == "." {
		decimal, group = group, decimal
	}
	for _, marks := range [][2]string{{decimal, group}, {decimal, " "}, {group, decimal}} {
		if value, ok := readNumber(match[3], marks[0], marks[1]); ok {
			if value != 0 && match[1]+match[2] == "-" {
				value = -value
			}
			return value, true
		}
	}
	return 0, false
}

func readNumber(text, decimal, group string) (float64, bool) {
	whole, fraction, _ := strings.Cut(text, decimal)
	digits := strings.ReplaceAll(whole, group, "")
	if !groupedPattern.MatchString(strings.ReplaceAll(whole, group, "_")) || len(digits)+len(fraction) > maxDigits {
		return 0, false
	}
	value, err := strconv.ParseFloat(digits+"."+fraction, 64)
	return value, err == nil
}
