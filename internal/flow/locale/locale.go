// Package locale writes numbers, money, dates and the built-in texts as a
// flow's customers expect them.
package locale

import (
	"fmt"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Default is the locale of a flow that names none.
const Default = "pt-BR"

// Locale is a language and a country. The zero value is Default.
type Locale struct{ c *conventions }

type conventions struct {
	tag      language.Tag
	region   string
	currency currency.Unit
	decimal  string
	words    *words
}

// Parse reads a tag such as pt-BR, in Portuguese, English or Spanish and of
// any country. An empty one is Default.
func Parse(name string) (Locale, error) {
	if name == "" {
		name = Default
	}
	tag, err := language.Parse(name)
	base, _ := tag.Base()
	region, _ := tag.Region()
	words := wordsOf(base.String(), region.String())
	if err != nil || words == nil || tag == language.Und {
		return Locale{}, fmt.Errorf("unknown locale %q: give pt, en or es and a country, such as pt-BR, en-US or es-MX", name)
	}
	c := &conventions{tag: tag, region: region.String(), words: words, decimal: "."}
	c.currency, _ = currency.FromTag(tag)
	if strings.Contains(message.NewPrinter(tag).Sprintf("%.1f", 0.5), ",") {
		c.decimal = ","
	}
	return Locale{c}, nil
}

func (l Locale) conventions() *conventions {
	if l.c == nil {
		l, _ = Parse(Default)
	}
	return l.c
}

// String gives the tag.
func (l Locale) String() string { return l.conventions().tag.String() }

// Region is the country's two letters.
func (l Locale) Region() string { return l.conventions().region }

// Decimal is what comes before a number's fraction: "," or ".".
func (l Locale) Decimal() string { return l.conventions().decimal }

// MonthFirst is true where 3/9 is in March.
func (l Locale) MonthFirst() bool { return strings.HasPrefix(l.conventions().words.short, "01") }

// Months names the months, from January on.
func (l Locale) Months() [12]string { return l.conventions().words.months }

// NearDays maps words such as "tomorrow" to their distance from today. Do not change it.
func (l Locale) NearDays() map[string]int { return l.conventions().words.nearDays }

// Phrase gives a built-in text: "retry", "more", "back", "options", "stale" or "waiting".
// It is empty for any other key.
func (l Locale) Phrase(key string) string { return l.conventions().words.phrases[key] }
