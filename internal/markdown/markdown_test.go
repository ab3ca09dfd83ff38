package markdown_test

import (
	"cmp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flowai/flowai/internal/markdown"
)

const pix = "00020126360014br.gov.bcb.pix0114_a_b_@loja.com5204000053039865802BR5909LOJA *SOL6009SAO PAULO62070503***6304A1B2"

func TestMarkdownBecomesEachChannelsFormatting(t *testing.T) {
	// The web chat gets what WhatsApp gets, unless the case says otherwise.
	for name, c := range map[string]struct{ in, whatsapp, instagram, webchat string }{
		"emphasis":            {in: "**a** __b__ *c* _d_ ***e***", whatsapp: "*a* *b* _c_ _d_ _*e*_", instagram: "a b c d e"},
		"an old price":        {in: "~~R$ 20~~ R$ 15", whatsapp: "~R$ 20~ R$ 15", instagram: "~R$ 20~ R$ 15"},
		"bold over two lines": {in: "**a\nb**", whatsapp: "*a*\n*b*", instagram: "a\nb"},
		"part of a word":      {in: "**Pizza**s\n**já**", whatsapp: "Pizzas\n*já*", instagram: "Pizzas\njá"},
		"headings":            {in: "# Menu **novo**\nHoje\n\n## Doces", whatsapp: "*Menu novo*\nHoje\n\n*Doces*", instagram: "Menu novo\nHoje\n\nDoces"},
		"line breaks":         {in: "a\r\nb  \nc\\\nd<br>e\n\n\nf", whatsapp: "a\nb\nc\nd\ne\n\nf", instagram: "a\nb\nc\nd\ne\n\nf"},
		"lists": {
			in: "Temos:\n* **a**\n  + b\n* c\n\nOu", whatsapp: "Temos:\n- *a*\n   - b\n- c\n\nOu",
			instagram: "Temos:\n• a\n   • b\n• c\n\nOu", webchat: "Temos:\n• *a*\n   • b\n• c\n\nOu",
		},
		"numbers":      {in: "3. a\n\n3. b", whatsapp: "3. a\n\n4. b", instagram: "3. a\n\n4. b"},
		"quotes":       {in: "> **a**\n> b\n>\n> c", whatsapp: "> *a*\n> b\n>\n> c", instagram: "> a\n> b\n>\n> c"},
		"code":         {in: "Use `a*b* &amp;`:\n```go\nx := **y\n  z\n```", whatsapp: "Use `a*b* &amp;`:\n```x := **y\n  z```", instagram: "Use a*b* &amp;:\nx := **y\n  z"},
		"a link":       {in: "**[Loja](https://a.example/_x_?a=1&copy=2)**", whatsapp: "*Loja (https://a.example/_x_?a=1&copy=2)*", instagram: "Loja (https://a.example/_x_?a=1&copy=2)"},
		"bare links":   {in: "[a.example/x_y](https://a.example/x_y) <https://b.example> [a@b.example](mailto:a@b.example) ![](https://c.example/i.png)", whatsapp: "https://a.example/x_y https://b.example a@b.example https://c.example/i.png"},
		"a marked URL": {in: "_https://a.example/x_ ou `https://b.example` ou **https://c.example/a\\_b**.", whatsapp: "https://a.example/x ou https://b.example ou https://c.example/a_b."},
		"a marked Pix": {in: "**" + pix + "**\n`" + pix + "`\n```\n" + pix + "\n```", whatsapp: pix + "\n" + pix + "\n" + pix},
		"escapes":      {in: `R\$ 5 \- P&amp;D &#233;`, whatsapp: "R$ 5 - P&D é"},
		"a rule":       {in: "a\n\n---\n\nb", whatsapp: "a\n\n———\n\nb"},
		"two columns": {
			in: "Preços:\n| Item | **Preço** |\n|-|-|\n| Chá | **5** |\n| Pão | |", whatsapp: "Preços:\n\n*Item — Preço*\n- Chá: *5*\n- Pão",
			instagram: "Preços:\n\nItem — Preço\n• Chá: 5\n• Pão", webchat: "Preços:\n\n*Item — Preço*\n• Chá: *5*\n• Pão",
		},
		"more columns": {
			in:       "| Plano | Preço | GB |\n|-|-|-|\n| **A** | 10 | 1 |\n| B | 20 |\n\nQual?",
			whatsapp: "*Plano: A*\nPreço: 10\nGB: 1\n\n*Plano: B*\nPreço: 20\n\nQual?", instagram: "Plano: A\nPreço: 10\nGB: 1\n\nPlano: B\nPreço: 20\n\nQual?",
		},
	} {
		for channel, want := range map[string]string{"whatsapp": c.whatsapp, "instagram": c.instagram, "webchat": c.webchat} {
			if got, want := markdown.For(channel, c.in), cmp.Or(want, c.whatsapp); got != want {
				t.Errorf("%s on %s:\n got %q\nwant %q", name, channel, got, want)
			}
		}
	}
}

func TestWhatOnlyLooksLikeMarkdownIsUnharmed(t *testing.T) {
	for _, text := range []string{
		"", "#", "42.", "#123 saiu", "2 * 3 * 4 = 24", "2*3*4 e a*b*c", "10~20 ou 30~40 min", "~5 km ou ~7 km", "R$ 10* e R$ 20*",
		"order_id e snake_case_name", "CPF ***.456.789-**", "5555****1234 e 4444****9876", "**** **** **** 1234", "a***@x.example e b***@x.example",
		pix, pix + "\n" + pix, "https://a.example/_x_/*y*/~z~/__w__?q=1&reg=2 e www.b.example/_c_/d", "https://w.example/A_(b)_c",
		"[Nota]: urgente", "<div>\nescreva <nome> se 1 < 2", `C:\pasta\nova`, "[ ] a [1]", "a | b", "Olá 👩‍👩‍👧 :-)",
	} {
		for _, channel := range []string{"whatsapp", "instagram", "webchat"} {
			if got := markdown.For(channel, text); got != text {
				t.Errorf("on %s:\n got %q\nwant %q", channel, got, text)
			}
		}
	}
}

func TestNoWordIsLostWhateverTheMarks(t *testing.T) {
	pieces := []string{"ç", "ç", " ", "\n", "\n\n", "*", "**", "_", "~~", "` ", "\n```\n", "# ", "- ", "1. ", "> ", "    ", "[", "]", "](u)", "<", ">", "\\"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		if got := markdown.For("whatsapp", text); strings.Count(got, "ç") != strings.Count(text, "ç") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}
