package typebot

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/flowai/flowai/internal/flow/locale"
)

// guessLocale goes by the bot's words and inputs, as an export names no language.
func guessLocale(b *bot) string {
	languages := []string{"en", "pt", "es"}
	telling := [][]string{
		strings.Fields("the you your what is are please hi hello thanks thank how and to with we"),
		strings.Fields("você voce não nao seu sua olá oi qual obrigado obrigada uma um com é em meu escolha digite"),
		strings.Fields("hola gracias usted tu el los las cuál qué una con es en y cómo elige"),
	}
	scores := make([]int, len(languages))
	var country string
	dayFirst := false
	for _, s := range b.steps() {
		if s.isTooLarge() {
			continue
		}
		var o inputOptions
		_ = decode(s.Options, &o) // a fault is reported where the step is converted
		country = cmp.Or(country, o.DefaultCountryCode)
		dayFirst = dayFirst || s.Type == "date input" && !strings.HasPrefix(o.Format, "M")
		var bubble textContent
		if s.Type != "text" || decode(s.Content, &bubble) != nil {
			continue
		}
		for _, word := range strings.FieldsFunc(strings.ToLower(bubble.written()), func(r rune) bool { return !unicode.IsLetter(r) }) {
			for i, words := range telling {
				if slices.Contains(words, word) {
					scores[i]++
				}
			}
		}
	}
	language := languages[slices.Index(scores, slices.Max(scores))]
	if given, err := locale.Parse(language + "-" + country); err == nil && country != "" {
		return given.String()
	}
	if language == "en" && dayFirst {
		return "en-GB"
	}
	return map[string]string{"en": "en-US", "pt": "pt-BR", "es": "es-MX"}[language]
}

// phrase picks the flow's language for a text that Typebot had no need of.
func (c *converter) phrase(english, portuguese, spanish string) string {
	return map[string]string{"en": english, "pt": portuguese, "es": spanish}[c.flow.Locale[:2]]
}
