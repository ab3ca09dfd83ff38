//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sheet"
)

type apiImport struct {
	ID, Status              string
	Total, Created, Updated int
}

func (w *world) beginImport(query, file string) (begun apiImport) {
	w.t.Helper()
	a := w.apiSend(http.MethodPost, "/contacts/imports?"+query, file)
	equal(w.t, "the status of an import: "+a.body, a.status, http.StatusAccepted)
	w.must(json.Unmarshal([]byte(a.body), &begun))
	return begun
}

func (w *world) importNow(begun apiImport) apiImport {
	w.t.Helper()
	return decode[apiImport](w, w.api(http.MethodGet, "/contacts/imports/"+begun.ID))
}

// awaitImport gives how many were new, and how many were known.
func (w *world) awaitImport(begun apiImport) []int {
	w.t.Helper()
	w.eventually("the end of the import", func() bool { begun = w.importNow(begun); return begun.Status == "done" })
	return []int{begun.Created, begun.Updated}
}

func listOfPeople(rows int) string {
	var file strings.Builder
	file.WriteString("nome,telefone,cidade\n")
	for n := range rows {
		fmt.Fprintf(&file, "Pessoa %d,219%08d,Niterói\n", n, 70000000+n)
	}
	return file.String()
}

func TestAListIsPreviewedImportedWholeOrNotAtAllAndExported(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, ana := w.start("all"), w.customer(1)
		ana.say("oi")
		ana.expect("1 oi")

		const file = "Clientes;;;;;\r\nNome;Celular;Data de Nascimento;Etiquetas;Opt-in;opted_out\r\n" +
			"Ana;(11) 7000-0001;01/02/1990;vip, sul;sim;\r\n=Jo\xe3o;31 98888-0002;;;n\xe3o;\r\nCaio;31988880003;;;sim;sim\r\n" +
			"Ana B;5511970000001;;;;\r\nDuda;5,51199E+12;;;;\r\n"
		contains(t, "the preview", w.apiSend(http.MethodPost, "/lists/preview", file).body, `"phoneColumn":"celular"`, `"nameColumn":"nome"`,
			`"rows":5,"accepted":3,"rejected":1,"duplicates":1`, `"line":6,"reason":"duplicate"`, `"line":7,"reason":"mangled_phone"`)
		contains(t, "the preview of a list with no phones", w.apiSend(http.MethodPost, "/lists/preview", "a,b\nc,d").body, `"key":"b"`, `"phoneColumn":""`)
		contains(t, "the rows left out", w.apiSend(http.MethodPost, "/lists/rejections", file).body, "\r\n6,the same phone as line 3,Ana B,", "\r\n7,")

		many := listOfPeople(1000)
		for _, refused := range []struct {
			query, file string
			status      int
			says        string
		}{
			{"", many + "\"Eva,21988880001\nIvo,21988880002\n", http.StatusUnprocessableEntity, "line 1002 opens a quote"},
			{"", "fone,opt-in\n21988880001,sim\n21988880002,talvez\n", http.StatusUnprocessableEntity, "line 3: opt-in"},
			{"", "fone\n5,51199E+12\n", http.StatusUnprocessableEntity, "scientific notation"},
			{"nameColumn=apelido", many, http.StatusUnprocessableEntity, "no column"},
			{"", "%PDF-1.4", http.StatusUnsupportedMediaType, "urn:flowai:list-format"},
		} {
			a := w.apiSend(http.MethodPost, "/contacts/imports?"+refused.query, refused.file)
			equal(t, "the status of "+a.body, a.status, refused.status)
			contains(t, "the refusal", a.body, refused.says)
		}
		huge, err := http.NewRequestWithContext(t.Context(), http.MethodPost, p.url("/api/v1/contacts/imports"), io.MultiReader())
		w.must(err)
		huge.ContentLength, huge.Header = sheet.MaxBytes+1, http.Header{"Authorization": {"Bearer " + w.apiKey()}, "Expect": {"100-continue"}}
		response, err := client.Do(huge)
		w.must(err)
		w.must(response.Body.Close())
		equal(t, "the status of a file too large, before any of it is sent", response.StatusCode, http.StatusRequestEntityTooLarge)
		w.eventually("failed imports to be cleared away", func() bool { return w.count("contact_imports") == 0 })
		equal(t, "the contacts after failures", w.count("contacts"), 1)

		equal(t, "the new and the known", w.awaitImport(w.beginImport("tags=feira&consentSource=ficha", file)), []int{2, 1})
		equal(t, "those of a list that knows of no opt-out", w.awaitImport(w.beginImport("", "fone\n3188880003")), []int{0, 1})
		export := func(filter string) string {
			return w.api(http.MethodGet, "/contacts/export?filter="+url.QueryEscape(filter)).body
		}
		exported := export("{}")
		contains(t, "the export", regexp.MustCompile(`\d{4}-[\d-]+T[\d:]+Z`).ReplaceAllString(exported, "T"),
			"contact_id,name,phone,tags,consent_source,consent_at,opted_out,contact_since,data_de_nascimento\r\n",
			`,Ana,'+5511970000001,"feira, sul, vip",ficha,T,false,T,01/02/1990`, ",'=João,'+5531988880002,feira,,,false,T,\r\n", ",Caio,'+5531988880003,feira,,,true,T,\r\n")
		equal(t, "the lines of a filtered export", strings.Count(export(`{"tags":["vip"]}`), "\n"), 2)
		contains(t, "a misspelt filter", export(`{"tag":["vip"]}`), "unknown field")
		contains(t, "the audit log", fmt.Sprint(w.audited("action=exportContacts")), "contacts 3")
		equal(t, "the new and the known of the export", w.awaitImport(w.beginImport("", exported)), []int{0, 3})
		equal(t, "the export after its own import", export("{}"), exported)

		long := w.beginImport("", listOfPeople(3000))
		p.kill()
		if w.count("contact_import_parts") == 0 {
			t.Log("the import had ended before the kill")
		}
		w.start("all")
		ana.say("de novo")
		ana.expect("1 oi", "2 de novo")
		equal(t, "the new and the known after a crash", w.awaitImport(long), []int{3000, 0})
		equal(t, "the lines of a long export", strings.Count(export("{}"), "\n"), 3004)
	})
}
