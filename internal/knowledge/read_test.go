package knowledge_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/flowai/flowai/internal/knowledge"
)

// TestMain lets the test's executable be the reader, as flowai's is.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, knowledge.ReaderCommand) {
		m.Run()
	} else if knowledge.ServeReader() != nil {
		os.Exit(1)
	}
}

func file(name, content string) knowledge.File {
	return knowledge.File{Name: name, Content: []byte(content)}
}

// wantPassages takes each as its heading, "|" and its text.
func wantPassages(t *testing.T, f knowledge.File, want ...string) knowledge.Document {
	t.Helper()
	document, err := knowledge.Read(t.Context(), f)
	var got []string
	for _, p := range document.Passages {
		got = append(got, p.Heading+"|"+p.Text)
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %v\n got %q\nwant %q", f.Name, err, got, want)
	}
	return document
}

func wantRefusal(t *testing.T, f knowledge.File, want string) {
	t.Helper()
	_, err := knowledge.Read(t.Context(), f)
	if _, refused := errors.AsType[knowledge.Refusal](err); !refused || !strings.Contains(err.Error(), want) {
		t.Errorf("%.40s: got %v, want a refusal that says %q", f.Name, err, want)
	}
}

func TestMarkdownIsCutUnderItsHeadings(t *testing.T) {
	wantPassages(t, file("a.MD", "Antes.\n# Loja\n## Preços\n| Item | Preço |\n|---|---|\n| Pão | R$ 2 |\n| Café | R$ 5 |\n\n"+
		"Como *pagar*\n---\n3. Abra o [app](https://app.example)\n4. Pague\n\n```\n# não é título\n```\n# Fechado no Natal\n"),
		"|Antes.",
		"Loja > Preços|Item: Pão | Preço: R$ 2\nItem: Café | Preço: R$ 5",
		"Loja > Como pagar|3. Abra o app (https://app.example)\n4. Pague\n# não é título",
		"|Fechado no Natal")
}

func TestAPageGivesWhatABrowserShows(t *testing.T) {
	wantPassages(t, file("a.html", `<title>Aba</title><style>p{}</style><nav>Início</nav><table><tr><td><h1>Frete <i>gr&aacute;tis</i></h1>
		<p>Acima de
		R$&nbsp;99<br>no Sul<script>alert(1)</script><p hidden>Rascunho<ul><li><p>Sed<b>ex</b><li>PAC</ul>
		<table><caption>Prazos</caption><tr><th>SP<td>1 dia<tr><th>AM<td>9 dias</table></table><footer>Rua A, 1</footer>`),
		"Frete grátis|Acima de R$ 99\nno Sul\n- Sedex\n- PAC\nPrazos\nSP | 1 dia\nAM | 9 dias\nRua A, 1")
}

func TestATextReadsTheSameHoweverItWasSaved(t *testing.T) {
	// Its first accent is past where a sniffer would look.
	opening := strings.Repeat("a", 1100)
	text := "# Um\n" + opening + "\n# Preços\nPão “já”\nou não\n"
	in := func(e encoding.Encoding) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
	for _, f := range []knowledge.File{
		file("plain.md", text),
		file("bom.md", "\ufeff"+text),
		file("crlf.md", strings.ReplaceAll(text, "\n", "\r\n")),
		file("cr.md", strings.ReplaceAll(text, "\n", "\r")),
		file("decomposed.md", norm.NFD.String(text)),
		file("utf16.md", in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))),
		{Name: "ansi.md", Charset: "windows-1252", Content: []byte(in(charmap.Windows1252))},
	} {
		wantPassages(t, f, "Um|"+opening, "Preços|Pão “já”\nou não")
	}
	wantRefusal(t, file("ansi.md", in(charmap.Windows1252)), "not UTF-8")
}

func TestALongTextIsCutAfterSentencesAndLosesNothing(t *testing.T) {
	var sentences strings.Builder
	for n := range 500 {
		fmt.Fprintf(&sentences, "A ação número %d é válida. ", n)
	}
	for text, ending := range map[string]string{sentences.String(): "válida.", "a" + strings.Repeat("語", 3000): "語"} {
		document, err := knowledge.Read(t.Context(), file("a.txt", text))
		var whole strings.Builder
		for _, p := range document.Passages {
			if whole.WriteString(p.Text); len(p.Text) > 1200 || !utf8.ValidString(p.Text) || !strings.HasSuffix(p.Text, ending) {
				t.Errorf("a passage of %d bytes: %q", len(p.Text), p.Text)
			}
		}
		if err != nil || strings.ReplaceAll(whole.String(), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("the passages are not the text: %v", err)
		}
	}
}

func TestAFileThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	wantRefusal(t, file("a.docx", "PK"), "must end in .txt")
	wantRefusal(t, file("../a.txt", "a"), "without slashes")
	wantRefusal(t, file("a.txt", ""), "is empty")
	wantRefusal(t, file("a.txt", "a\x00b\x00"), "has NUL bytes")
	wantRefusal(t, knowledge.File{Name: "a.txt", Charset: "klingon"}, "charset")
	wantRefusal(t, file("a.html", "<script>app()</script>"), "has no text")
	wantRefusal(t, file("a.html", strings.Repeat("<div>", 10_000)), "cannot be read")
	wantRefusal(t, file("a.txt", strings.Repeat("a", knowledge.MaxFileBytes+1)), "larger than 20 MiB")
	wantRefusal(t, file("a.txt", strings.Repeat("a", knowledge.MaxTextBytes+1)), "more than 2 MiB of text")
	wantRefusal(t, file("a.html", strings.Repeat("<h1>a</h1>b", knowledge.MaxPassages+1)), "more than 10000 passages")
}
