//go:build unix

package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestKnowledgeIsKeptThroughTheAPIAndTheCommandLine(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.apply(`{kind: Knowledge, name: faq, documents: {horários: "# Horários\nAbrimos aos sábados."}}`)
		p := w.start("core")
		const documents = "/knowledge/faq/documents"
		type document struct {
			Name     string
			Inline   bool
			Passages int
		}
		type passage struct{ Document, Heading, Text string }
		search := func(query string) []passage {
			return list[passage](w, "/knowledge/faq/search?q="+url.QueryEscape(query))
		}

		// The router unescapes the first name, and not the second.
		for _, name := range []string{"frete 100%25.md", "Preços (2027), 50%.md"} {
			path := documents + "/" + url.PathEscape(name)
			equal(t, "the upload", decode[document](w, w.apiSend(http.MethodPut, path, "# Frete\nCusta 10.\n# Trocas\nEm 7 dias.")), document{name, false, 2})
			decode[document](w, w.apiSend(http.MethodPut, path+"?charset=windows-1252", "# Frete\n\xc9 gr\xe1tis."))
			equal(t, "the search", search("qual o valor dos fretes e trocas?"), []passage{{name, "Frete", "É grátis."}})
			equal(t, "the deletion", w.api(http.MethodDelete, path).status, http.StatusNoContent)
			equal(t, "the second deletion", w.api(http.MethodDelete, path).status, http.StatusNotFound)
		}
		for _, refused := range []struct {
			path, body, cause string
			status            int
		}{
			{documents + "/a.pdf", "not a PDF", "the PDF is damaged", http.StatusUnprocessableEntity},
			{documents + "/a.docx", "PK", "must end in", http.StatusUnprocessableEntity},
			{documents + "/a%2Fb.txt", "a", "without slashes", http.StatusUnprocessableEntity},
			{"/knowledge/other/documents/a.txt", "a", "there is no Knowledge", http.StatusNotFound},
		} {
			got := w.apiSend(http.MethodPut, refused.path, refused.body)
			equal(t, refused.path, got.status, refused.status)
			contains(t, refused.path, got.body, refused.cause)
		}
		equal(t, "a file past the limit", p.request(http.MethodPut, "/api/v1"+documents+"/a.txt", strings.NewReader(strings.Repeat("a", 20<<20+1)),
			"Authorization", "Bearer "+w.apiKey(), "Expect", "100-continue").status, http.StatusRequestEntityTooLarge)
		equal(t, "deleting an inline document", w.api(http.MethodDelete, documents+"/hor%C3%A1rios").status, http.StatusConflict)
		supervisor := strings.TrimSpace(w.flowai("apikey", "create", "supervisor", "--role", "supervisor"))
		equal(t, "a supervisor", p.request(http.MethodGet, "/api/v1"+documents, nil, "Authorization", "Bearer "+supervisor).status, http.StatusForbidden)

		pdf, err := filepath.Abs("../internal/knowledge/testdata/printed-by-chromium.pdf")
		w.must(err)
		w.must(os.WriteFile(filepath.Join(w.dir, "empty.txt"), nil, 0o600))
		output, err := w.command("knowledge", "add", "faq", "empty.txt", pdf).CombinedOutput()
		equal(t, "one file failed", err != nil, true)
		contains(t, "the output", string(output), "empty.txt: the file is empty", "printed-by-chromium.pdf added")
		equal(t, "the PDF", search("convenio"), []passage{{"printed-by-chromium.pdf", "Clínica Ipê > Convênios", "Traga a carteirinha e um documento oficial com foto."}})
		equal(t, "the list", list[document](w, documents), []document{{"horários", true, 1}, {"printed-by-chromium.pdf", false, 3}})
		contains(t, "the command's list", w.flowai("knowledge", "list", "faq"), "horários\tinline", "chromium.pdf\tuploaded")
		w.flowai("knowledge", "remove", "faq", "printed-by-chromium.pdf")
		equal(t, "what is left", search("sabado"), []passage{{"horários", "Horários", "Abrimos aos sábados."}})
		contains(t, "the export", w.flowai("export"), "Abrimos aos sábados.")
	})
}
