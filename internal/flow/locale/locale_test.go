package locale_test

import (
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/flow/locale"
)

func TestFormats(t *testing.T) {
	at := time.Date(2027, 3, 9, 14, 5, 0, 0, time.FixedZone("", -3*3600))
	for tag, want := range map[string]string{
		"":      "12.345,68|R$ 12.345,50|09/03/2027|9 de março de 2027|terça-feira|14:05|09/03/2027 14:05",
		"pt-PT": "12 345,68|12 345,50 €|09/03/2027|9 de março de 2027|terça-feira|14:05|09/03/2027 14:05",
		"en-US": "12,345.68|$12,345.50|03/09/2027|March 9, 2027|Tuesday|2:05 PM|03/09/2027 2:05 PM",
		"en-GB": "12,345.68|£12,345.50|09/03/2027|9 March 2027|Tuesday|14:05|09/03/2027 14:05",
		"es-MX": "12,345.68|$12,345.50|09/03/2027|9 de marzo de 2027|martes|14:05|09/03/2027 14:05",
		"es-CL": "12.345,68|$ 12.346|09/03/2027|9 de marzo de 2027|martes|14:05|09/03/2027 14:05",
	} {
		l, err := locale.Parse(tag)
		if err != nil {
			t.Fatal(err)
		}
		parts := []string{l.Number(12345.678, 2), l.Money(12345.5, "")}
		for _, style := range []string{"short", "long", "weekday", "time", "datetime"} {
			text, err := l.Date(at, style)
			if err != nil {
				t.Fatal(err)
			}
			parts = append(parts, text)
		}
		if got := strings.Join(parts, "|"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", tag, got, want)
		}
		for _, key := range []string{"retry", "more", "back", "options", "stale", "waiting"} {
			if l.Phrase(key) == "" {
				t.Errorf("%q has no phrase %s", tag, key)
			}
		}
	}
}

func TestRoundingAndSigns(t *testing.T) {
	var l locale.Locale
	for _, c := range [][2]string{
		{l.Number(1.005, 2), "1,01"}, {l.Number(2.5, 0), "3"}, {l.Number(-0.001, 2), "0,00"}, {l.Number(1234.125, -1), "1.234,125"},
		{l.Money(-10, ""), "-R$ 10,00"}, {l.Money(-0.001, ""), "R$ 0,00"}, {l.Money(5, "USD"), "US$ 5,00"}, {l.Money(5, "pts"), "pts 5,00"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tag := range []string{"fr-FR", "brasil", "und", "pt-??"} {
		if _, err := locale.Parse(tag); err == nil {
			t.Errorf("%q was accepted", tag)
		}
	}
	if _, err := (locale.Locale{}).Date(time.Time{}, "dd/mm"); err == nil {
		t.Error("an unknown style was accepted")
	}
}
