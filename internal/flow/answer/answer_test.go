package answer_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/flow/locale"
)

// refused stands for an answer that must not be read.
const refused = "refused"

type cases = map[string]string

func check[T any](t *testing.T, read func(string) (T, bool), all cases) {
	t.Helper()
	all[""], all[" "] = refused, refused
	for text, want := range all {
		got := refused
		if value, ok := read(text); ok {
			got = fmt.Sprint(value)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func in[T any](t *testing.T, tag string, read func(string, locale.Locale) (T, bool)) func(string) (T, bool) {
	t.Helper()
	l, err := locale.Parse(tag)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) (T, bool) { return read(text, l) }
}

func TestNumber(t *testing.T) {
	check(t, in(t, "pt-BR", answer.Number), cases{
		"1.234,56": "1234.56", "R$ 10": "10", "r$10,5": "10.5", "R$\u00a01.000": "1000", "10 reais": "10", "42.": "42", "007": "7",
		"1,234": "1.234", "12.5": "12.5", "0.125": "0.125", "1,234.56": "1234.56", "1 234,5": "1234.5", ",5": "0.5",
		"-3": "-3", "-R$ 3": "-3", "R$ -3": "-3", "-0": "0",
		"--3": refused, "1.23.4": refused, "1,2,3": refused, "2 3": refused, "1e3": refused, "NaN": refused, "dez": refused,
		"10 mil": refused, "R$": refused, "12345678901234567": refused,
	})
	check(t, in(t, "en-US", answer.Number), cases{"1,234": "1234", "1.234": "1.234", "$1,234.50": "1234.5", "1,5": "1.5"})
}

func TestDate(t *testing.T) {
	// Late in the day, when UTC is already in the next.
	today := time.Date(2027, 3, 9, 23, 0, 0, 0, time.FixedZone("", -3*3600))
	read := func(text string, l locale.Locale) (string, bool) { return answer.Date(text, l, today) }
	check(t, in(t, "pt-BR", read), cases{
		"4/3/2027": "2027-03-04", "04-03-27": "2027-03-04", "4.3.85": "1985-03-04", "04031985": "1985-03-04", "2027-03-04": "2027-03-04",
		"Hoje": "2027-03-09", "amanhã!": "2027-03-10", "depois de amanha": "2027-03-11",
		"9/3": "2027-03-09", "8/3": "2028-03-08", "29/2": "2028-02-29", "dia 1º de Maio": "2027-05-01", "3 de março de 1990": "1990-03-03",
		"3/25/2027": refused, "29/2/2027": refused, "31/4": refused, "0/1": refused, "9": refused, "1/1/202": refused, "1/2/3/4": refused, "5 ma": refused,
	})
	check(t, in(t, "en-US", read), cases{
		"4/3/2027": "2027-04-03", "March 21st, 2027": "2027-03-21", "21 Mar": "2027-03-21", "2027-03-04": "2027-03-04",
		"tomorrow": "2027-03-10", "25/3/2027": refused,
	})
}

func TestEmail(t *testing.T) {
	check(t, answer.Email, cases{
		" Ana.Lima+x@Mail.example.com. ": "ana.lima+x@mail.example.com", "a@açaí.example": "a@açaí.example",
		"ana@example": refused, "ana@@example.com": refused, "a..b@example.com": refused, "ana lima@example.com": refused, "a@example,com": refused,
	})
}

func TestPhone(t *testing.T) {
	check(t, in(t, "pt-BR", answer.Phone), cases{
		"(11) 98765-4321": "+5511987654321", "5511987654321": "+5511987654321", "011 3456-7890": "+551134567890",
		"11 8765-4321": "+5511987654321", "\u202a+1 202\u2011555\u20110100\u202c": "+12025550100",
		"98765-4321": refused, "(20) 98765-4321": refused, "11 9876 FLOW1": refused,
	})
	check(t, in(t, "en-US", answer.Phone), cases{"202 555 0100": "+12025550100"})
}

func TestBrazilianNumbers(t *testing.T) {
	check(t, answer.CPF, cases{
		"529.982.247-25": "52998224725", "012 345 678 90.": "01234567890",
		"529.982.247-26": refused, "529.982.247-35": refused, "111.111.111-11": refused, "1234567890": refused, "x52998224725": refused,
	})
	check(t, answer.CNPJ, cases{
		"11.222.333/0001-81": "11222333000181", "12.abc.345/01de-35": "12ABC34501DE35",
		"11.222.333/0001-80": refused, "12.ABC.345/01DF-35": refused, "00000000000000": refused, "52998224725": refused,
	})
	check(t, answer.CEP, cases{"01310-100": "01310100", "01.310-100": "01310100", "1310100": refused, "00000-000": refused})
}

func TestChoice(t *testing.T) {
	among := func(labels ...string) func(string) (int, bool) {
		return func(text string) (int, bool) { return answer.Choice(text, labels) }
	}
	check(t, among("📅 Horários", "Falar com alguém", "👍"), cases{
		"HORARIOS!": "0", "falar  com alguem": "1", "2": "1", "2.": "1", "2️⃣": "1", "👍🏽": "2",
		"0": refused, "4": refused, "falar": refused, "?": refused,
	})
	check(t, among("2", "4", "6"), cases{"2": "0", "6": "2"})
	check(t, among("A+", "A-", "Avô", "Avó"), cases{"a-": "1", "a": refused, "Avó": "3", "avo": refused})
}
