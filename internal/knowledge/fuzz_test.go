package knowledge_test

import (
	"errors"
	"testing"

	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/knowledge"
)

// FuzzDocument holds that a text, Markdown or HTML is refused with a cause, or cut into short passages that can be stored.
func FuzzDocument(f *testing.F) {
	f.Add("# Loja\n\n| Item | Preço |\n|---|---|\n| Pão | R$ 2 |\n\n3. Abra o [app](https://app.example)\n   - já\n")
	f.Add(`<title>A</title><nav>x</nav><h2>B&#0;</h2><table><tr><th colspan=2>a<tr><td rowspan=2>b<td>c</table><ol start=3><li><pre>d</pre><img alt=e></ol>`)
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.txt", "a.md", "a.html"} {
			var document knowledge.Document
			var err error
			fuzztest.Bounded(t, 32, len(content), func() { document, err = knowledge.ReadHere(file(name, content)) })
			if _, refused := errors.AsType[knowledge.Refusal](err); !refused && len(document.Passages) == 0 {
				t.Fatalf("%s gave no passage, and the error %v", name, err)
			}
			for _, p := range document.Passages {
				if fuzztest.Storable(t, p.Heading, p.Text); p.Text == "" || len(p.Text) > 1200 {
					t.Fatalf("%s gave the passage %q", name, p.Text)
				}
			}
		}
	})
}
