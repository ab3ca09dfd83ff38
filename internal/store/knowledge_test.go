package store_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

func openWithKnowledge(t *testing.T, d database) *store.Store {
	s := d.open(t)
	_, err := apply(t, s, "{kind: Knowledge, name: shop}\n---\n{kind: Knowledge, name: staff, documents: {pay: O frete sai do salário.}}", false)
	check(t, err)
	return s
}

func upload(t *testing.T, s *store.Store, name, markdown string) error {
	document, err := knowledge.FromMarkdown(name, markdown)
	if err == nil {
		_, err = s.PutDocument(t.Context(), "shop", document)
	}
	return err
}

// headingsFound gives the headings of what a query finds in the shop's documents, in order.
func headingsFound(t *testing.T, s *store.Store, query string) string {
	t.Helper()
	found, err := s.FindPassages(t.Context(), []string{"shop"}, query, 2)
	check(t, err)
	var headings []string
	for _, f := range found {
		headings = append(headings, f.Heading)
	}
	return strings.Join(headings, ", ")
}

func passagesAreRankedForAQuestion(t *testing.T, d database) {
	s := openWithKnowledge(t, d)
	check(t, upload(t, s, "faq.md", `
# Loja
A loja abre cedo. Veja também a garantia.
# Pagamento
A loja aceita cartões, e dá um cupom a quem traz papéis.
# Frete
A loja entrega pães e flores em 48 horas.
# Garantia
A loja troca qualquer item por um mês, sem perguntas nem filas.
# Returns
Our policies cover a damaged box.`))
	for query, want := range map[string]string{
		"Vocês aceitam CARTAO?":               "Pagamento",
		"qual é o frete da loja?":             "Frete, Loja", // the rare word outweighs the common one
		"garantias":                           "Garantia, Loja",
		"cupons":                              "Pagamento",
		"papel":                               "Pagamento",
		"pão":                                 "Frete",
		"flor":                                "Frete",
		"itens":                               "Garantia",
		"meses":                               "Garantia",
		"what is your policy?":                "Returns",
		"boxes":                               "Returns",
		"48":                                  "Frete",
		"o que é a anestesia?":                "",
		"salário":                             "",
		"?! 🙂":                                "",
		"frete\" OR NEAR(* ' & !(:* \x00\xff": "Frete",
		strings.Repeat("x y ", 900) + "flor":  "Frete",
	} {
		equal(t, fmt.Sprintf("%.40q", query), headingsFound(t, s, query), want)
	}
	found, err := s.FindPassages(t.Context(), []string{"shop", "staff"}, "salario frete", 1)
	check(t, err)
	equal(t, "among both", fmt.Sprint(found), "[{staff pay  O frete sai do salário.}]")
}

func aDocumentIsReplacedWhole(t *testing.T, d database) {
	s := openWithKnowledge(t, d)
	version := func(n int) string { return strings.Repeat(fmt.Sprintf("# %d\npreço\n", n), 10) }
	check(t, upload(t, s, "a.md", version(0)))
	var all sync.WaitGroup
	for n := range 8 {
		all.Go(func() {
			if err := upload(t, s, "a.md", version(n+1)); err != nil {
				t.Error(err)
			}
			found, err := s.FindPassages(t.Context(), []string{"shop"}, "preco", 100)
			if err != nil || len(found) != 10 || found[0].Heading != found[9].Heading {
				t.Errorf("found %v, %v; want the ten passages of one version", found, err)
			}
		})
	}
	all.Wait()
	check(t, s.DeleteDocument(t.Context(), "shop", "a.md"))
	equal(t, "after deleting", headingsFound(t, s, "preço"), "")
	equal(t, "deleting again", s.DeleteDocument(t.Context(), "shop", "a.md"), store.ErrNotFound)
}

func documentsFollowTheirResource(t *testing.T, d database) {
	s := openWithKnowledge(t, d)
	check(t, upload(t, s, "up.md", "# Uploaded\npix"))
	for _, step := range []struct {
		documents, want string
		dryRun          bool
	}{
		{`{one: "# One\npix"}`, "Uploaded", true},
		{`{one: "# One\npix"}`, "One, Uploaded", false},
		{`{two: "# Two\npix"}`, "Two, Uploaded", false},
	} {
		_, err := apply(t, s, "{kind: Knowledge, name: shop, documents: "+step.documents+"}", step.dryRun)
		check(t, err)
		equal(t, "with "+step.documents, headingsFound(t, s, "pix"), step.want)
	}
	equal(t, "uploading over an inline one", errors.Is(upload(t, s, "two", "x"), store.ErrInlineDocument), true)
	equal(t, "deleting an inline one", s.DeleteDocument(t.Context(), "shop", "two"), store.ErrInlineDocument)
	listed, err := s.Documents(t.Context(), "shop", "", -1)
	check(t, err)
	equal(t, "the list", fmt.Sprint(len(listed), listed[0].Name, listed[0].Inline, listed[1].Name, listed[1].Inline), "2twotrueup.mdfalse")

	_, err = s.DeleteResource(t.Context(), resource.Ref{Kind: resource.KindKnowledge, Name: "shop"})
	check(t, err)
	equal(t, "the passages left", d.value(t, "SELECT count(*) FROM knowledge_passages"), "1")
	equal(t, "uploading to it", upload(t, s, "up.md", "x"), store.ErrNotFound)
	// SQLite gives the same numbers to new passages, which a stale index would take for the old.
	_, err = apply(t, s, `{kind: Knowledge, name: shop, documents: {new: "# New\nboleto"}}`, false)
	check(t, err)
	equal(t, "in a new one of that name", headingsFound(t, s, "pix"), "")
}
