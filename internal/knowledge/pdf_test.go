package knowledge_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/knowledge"
)

func stream(entries, content string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(content), content)
}

// pdfOf writes a PDF with a page for each stream. They may use the font /F, and /X, which draws itself in a loop.
func pdfOf(trailer string, pages ...string) knowledge.File {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", stream("/Subtype/Form", "/X Do")}
	kids := ""
	for _, page := range pages {
		objects = append(objects, page, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+1))
		kids += fmt.Sprintf("%d 0 R ", len(objects))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/Resources<</XObject<</X 3 0 R>>"+
		"/Font<</F<</Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>>>", len(pages), kids)
	body, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(body))
		body += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return file("a.pdf", fmt.Sprintf("%s%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", body, table, len(objects)+1, trailer, len(body)))
}

func saying(operators string) string { return stream("", "BT /F 10 Tf "+operators+" ET") }

func TestAPrintedPageKeepsItsWordsRowsAndHeadings(t *testing.T) {
	content, err := os.ReadFile("testdata/printed-by-chromium.pdf")
	if err != nil {
		t.Fatal(err)
	}
	if d := wantPassages(t, knowledge.File{Name: "a.pdf", Content: content},
		"Clínica Ipê|Atendemos de segunda a sábado, com confirmação pelo WhatsApp.",
		"Clínica Ipê > Preços|Avaliação R$ 90,00\nLimpeza R$ 180,00",
		"Clínica Ipê > Convênios|Traga a carteirinha e um documento oficial com foto."); d.Warning != "" {
		t.Error(d.Warning)
	}
	wantRefusal(t, knowledge.File{Name: "cut.pdf", Content: content[:len(content)/2]}, "damaged")
}

func TestWordsArePartedByGapsAndNotByKerning(t *testing.T) {
	wantPassages(t, pdfOf("", saying(`/X Do 12 TL [(A)80(v)-20(iso)-300(pr\351vio)] TJ (de f) ' (\351rias) Tj`)), "|Aviso prévio\nde férias")
	wantPassages(t, pdfOf("", saying(`0 1 -1 0 0 0 Tm (de) Tj 10 0 Td (itado) Tj 30 0 Td (assim) Tj`)), "|deitado assim")
}

func TestWhatAPDFDoesNotGiveIsSaid(t *testing.T) {
	scan, damaged := stream("", "q 600 0 0 800 0 0 cm /Image Do Q"), stream("/Filter/FlateDecode", "not deflated")
	for want, f := range map[string]knowledge.File{
		"no text could be read on 2 of 3 pages: 1, 3": pdfOf("", scan, saying("(Oi) Tj"), damaged),
		"if it is a scan": pdfOf("", saying("(Oi) Tj")),
	} {
		if d := wantPassages(t, f, "|Oi"); !strings.Contains(d.Warning, want) {
			t.Errorf("the warning is %q, want %q", d.Warning, want)
		}
	}
	wantRefusal(t, pdfOf("", scan), "run it through OCR")
	wantRefusal(t, pdfOf("", damaged), "damaged")
	wantRefusal(t, pdfOf("", saying(`(\001\002\003) Tj`)), "fonts do not say")
	wantRefusal(t, file("a.pdf", "<html>"), "damaged")
	key := strings.Repeat("k", 32)
	wantRefusal(t, pdfOf("/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O("+key+")/U("+key+")>>", scan), "encrypted")
}

func TestABombEndsOnlyItsOwnProcess(t *testing.T) {
	// Each q saves the graphics state, and none is restored.
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(bytes.Repeat([]byte("q "), 5_000_000))
	_ = w.Close()
	wantRefusal(t, pdfOf("", stream("/Filter/FlateDecode", packed.String())), "more than 512 MiB of memory")
}
