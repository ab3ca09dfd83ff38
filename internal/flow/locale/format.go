package locale

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

const maxDecimals = 15

// Number writes v with its thousands grouped and so many decimals; with a
// negative count, as many as it needs. A half rounds away from zero.
func (l Locale) Number(v float64, decimals int) string {
	if decimals < 0 {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
		decimals = len(fraction)
	}
	decimals = min(decimals, maxDecimals)
	text := message.NewPrinter(l.conventions().tag).Sprint(number.Decimal(round(v, decimals), number.Scale(decimals)))
	return strings.ReplaceAll(text, "\u00a0", " ")
}

// round works on the number as it is written: in binary, 1.005 is just under the half.
func round(v float64, decimals int) float64 {
	exact, ok := new(big.Rat).SetString(strconv.FormatFloat(v, 'f', -1, 64))
	if !ok {
		return v
	}
	rounded, _ := strconv.ParseFloat(exact.FloatString(decimals), 64)
	if rounded == 0 {
		return 0 // and not -0
	}
	return rounded
}

// Money writes an amount of a currency, given by its ISO code; "" is the locale's own.
func (l Locale) Money(v float64, code string) string {
	c := l.conventions()
	unit, err := c.currency, error(nil)
	if code != "" {
		unit, err = currency.ParseISO(code)
	}
	symbol, decimals := code, 2
	if err == nil {
		symbol = message.NewPrinter(c.tag).Sprint(currency.Symbol(unit))
		decimals, _ = currency.Standard.Rounding(unit)
	}
	sign, amount := "", l.Number(math.Abs(v), decimals)
	if round(v, decimals) < 0 {
		sign = "-"
	}
	last, _ := utf8.DecodeLastRuneInString(symbol)
	switch {
	case c.region == "PT" || c.region == "ES":
		return sign + amount + " " + symbol
	case c.decimal == "," || unicode.IsLetter(last):
		return sign + symbol + " " + amount
	}
	return sign + symbol + amount
}

// Date writes t, in its own time zone, in a style: short, long, weekday, time or datetime.
func (l Locale) Date(t time.Time, style string) (string, error) {
	w := l.conventions().words
	switch style {
	case "short", "":
		return t.Format(w.short), nil
	case "long":
		return fmt.Sprintf(w.long, t.Day(), w.months[t.Month()-1], t.Year()), nil
	case "weekday":
		return w.weekdays[t.Weekday()], nil
	case "time":
		return t.Format(w.clock), nil
	case "datetime":
		return t.Format(w.short + " " + w.clock), nil
	}
	return "", errors.New("unknown date style: the styles are short, long, weekday, time and datetime")
}
