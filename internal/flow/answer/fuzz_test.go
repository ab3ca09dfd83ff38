package answer_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/flow/locale"
	"github.com/flowai/flowai/internal/fuzztest"
)

// FuzzAnswer holds that what a customer's answer was read as is read as itself, and that a choice is one of those on offer.
func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{"R$ -1.234,50", "1º de março de 27", "09/03", "(11) 8888-0001", "Ana@Example.com.", "529.982.247-25", "12.ABC.345/01DE-35", "01310-100", "chá e 2"} {
		f.Add(seed, false)
	}
	today, labels := time.Date(2027, 3, 9, 0, 0, 0, 0, time.UTC), []string{"Chá", "Plan 2", "👍"}
	f.Fuzz(func(t *testing.T, text string, american bool) {
		l, _ := locale.Parse(map[bool]string{false: "pt-BR", true: "en-US"}[american])
		for name, read := range map[string]func(string) (string, bool){
			"CPF": answer.CPF, "CNPJ": answer.CNPJ, "CEP": answer.CEP, "Email": answer.Email,
			"Phone": func(s string) (string, bool) { return answer.Phone(s, l) },
			"Date":  func(s string) (string, bool) { return answer.Date(s, l, today) },
		} {
			if value, ok := read(text); ok {
				fuzztest.Storable(t, value)
				if again, _ := read(value); again != value || strings.TrimSpace(value) == "" {
					t.Errorf("%s reads %q as %q, and that as %q", name, text, value, again)
				}
			}
		}
		if n, ok := answer.Number(text, l); ok && !(math.Abs(n) < 1e15) {
			t.Errorf("%q is read as %v", text, n)
		}
		chosen := answer.Choices(text, labels)
		if index, ok := answer.Choice(text, labels); ok {
			chosen = append(chosen, index)
		}
		if slices.ContainsFunc(chosen, func(i int) bool { return i < 0 || i >= len(labels) }) {
			t.Errorf("%q chooses %v", text, chosen)
		}
	})
}
