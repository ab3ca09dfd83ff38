package sheet

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/flowai/flowai/internal/words"
)

// Column is one column of a list.
type Column struct {
	Header string `json:"header" doc:"As written. Empty if it has none."`
	Key    string `json:"key" doc:"The header in lower case without accents; column_3 if it is empty, and name_2 for a second name."`
}

// Key is a header in lower case, without accents, and with single spaces.
func Key(header string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(header))), " ")
}

func columnsOf(headers []string) []Column {
	columns, taken := make([]Column, len(headers)), map[string]bool{}
	for i, header := range headers {
		base := cmp.Or(Key(header), fmt.Sprintf("column_%d", i+1))
		key := base
		for n := 2; taken[key]; n++ {
			key = fmt.Sprintf("%s_%d", base, n)
		}
		columns[i], taken[key] = Column{Header: header, Key: key}, true
	}
	return columns
}

// phoneRank says how surely a header is that of phones with WhatsApp. It is 0 if it names no phone.
func phoneRank(header string) (rank int) {
	for _, word := range words.Of(header) {
		switch strings.TrimRight(word, "0123456789") {
		case "whatsapp", "whats", "wpp", "zap":
			rank = max(rank, 3)
		case "celular", "celulares", "cel", "cell", "cellphone", "mobile", "movil", "telemovel", "msisdn":
			rank = max(rank, 2)
		case "telefone", "telefones", "telefono", "tel", "fone", "phone", "phones", "phonenumber", "telephone":
			rank = max(rank, 1)
		}
	}
	return rank
}
