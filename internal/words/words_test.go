package words

import (
	"slices"
	"strings"
	"testing"
)

func TestWordsLoseCaseAccentsAndPunctuation(t *testing.T) {
	for text, want := range map[string]string{
		"Não, NÃO: na\u0303o!":        "nao",
		"D'Ávila pagou R$1.500":       "1 500 avila d pagou r",
		"ﬁm 𝐨𝐢 2ª devo\u00adlução":    "2a devolucao fim oi",
		"ΟΔΟΣ οδός":                   "οδοσ",
		"'a':* & !\"b\" \\ \x00 \xff": "a b",
		"🙂 ***":                       "",
		strings.Repeat("é", 100):      strings.Repeat("e", maxLength),
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("Of(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAPhoneIsFoundAsPeopleWriteIt(t *testing.T) {
	for _, stored := range []string{"+5511987654321", "+551187654321"} {
		for typed, want := range map[string]bool{
			"+55 11 98765-4321": true, "\u202a+55 11 8765\u20114321\u202c": true, "(011) 98765-4321": true, "8765-4321": true, "5511987": true, "4321": true,
			"321": false, "21 98765-4321": false, "pedido 4321": false,
		} {
			digits := AsPhone(typed)
			if got := digits != "" && slices.ContainsFunc(OfPhone(stored), func(word string) bool { return strings.HasPrefix(word, digits) }); got != want {
				t.Errorf("%q finds %s: %t, want %t", typed, stored, got, want)
			}
		}
	}
}
