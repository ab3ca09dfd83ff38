package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

const dueComponents = `[{"type":"HEADER","format":"TEXT","text":"Conta {{1}}","example":{"header_text":["7"]}},
  {"type":"BODY","text":"Oi {{1}}, vence {{2}}.","example":{"body_text":[["Ana","hoje"]]}},{"type":"FOOTER","text":"Loja"},
  {"type":"BUTTONS","buttons":[{"type":"QUICK_REPLY","text":"Ok"},{"type":"URL","text":"Ver","url":"https://shop.example/{{1}}","example":["7"]}]}]`

func TestATemplateIsCreatedOnlyByMetasRules(t *testing.T) {
	f := newFixture(t)
	const path = "/v26.0/2001/message_templates"
	valid := `{"name":"due","language":"pt_BR","category":"UTILITY","components":` + dueComponents + `}`
	for _, change := range [][2]string{
		{`"due"`, `"Due"`}, {"UTILITY", "SALES"}, {"{{2}}.", "{{2}}"}, {"{{2}}", "{{3}}"}, {`,"hoje"`, ""}, {"header_text", "other"},
		{"Loja", "Loja {{1}}"}, {"Loja", strings.Repeat("a", 61)}, {"example/{{1}}", "example/{{1}}/a"}, {`"TEXT"`, `"IMAGE"`},
		{`"example":["7"]}`, `"example":["7"]},{"type":"QUICK_REPLY","text":"No"}`}, {`"category"`, `"parameter_format":"named","category"`},
	} {
		if got := f.call(path, "token", strings.Replace(valid, change[0], change[1], 1)); got.Error.Code != codeInvalidParameter {
			t.Errorf("with %s for %s: %+v", change[1], change[0], got)
		}
	}
	codes := []int{f.call(path, "wrong", valid).Error.Code, f.call(path, "token2", valid).Error.Code, f.call(path, "token", valid).Error.Code}
	if !slices.Equal(codes, []int{codeBadToken, 0, codeInvalidParameter}) {
		t.Errorf("a wrong token, a right one and a repetition got %v", codes)
	}
	testserver.Eventually(t, "the approval", func() bool { return strings.Contains(fmt.Sprint(f.webhooks()), `"event":"APPROVED"`) })
}

func TestAnAccountWithTemplatesSendsOnlyThoseAndOnlyFilled(t *testing.T) {
	f := newFixture(t)
	valid := envelope(toAna, `"type":"template","template":{"name":"due","language":{"code":"pt_BR"},"components":[
	  {"type":"header","parameters":[{"type":"text","text":"42"}]},
	  {"type":"body","parameters":[{"type":"text","text":"{{2}}"},{"type":"text","text":"hoje"}]},
	  {"type":"button","sub_type":"url","index":1,"parameters":[{"type":"text","text":"x"}]}]}`)
	use := func(body string) (Message, int) {
		code := f.call(sendPath, "token", body).Error.Code
		received := f.ana.Received()
		return received[len(received)-1], code
	}
	if _, code := use(valid); code != 0 {
		t.Errorf("an account without templates got %d", code)
	}
	for name, status := range map[string]string{"due": "", "paused": "PAUSED", "disabled": "DISABLED", "pending": "PENDING"} {
		f.RegisterTemplate("2001", RegisteredTemplate{Name: name, Language: "pt_BR", Status: status, Components: []byte(dueComponents)})
	}
	for change, want := range map[[2]string]int{
		{"due", "other"}: 132001, {"pt_BR", "en"}: 132001, {"due", "pending"}: 132001, {"due", "paused"}: 132015, {"due", "disabled"}: 132016,
		{`,{"type":"text","text":"hoje"}`, ""}: 132000, {`"text":"hoje"`, `"text":"hoje","parameter_name":"day"`}: 132012,
		{`"index":1`, `"index":0`}: 132012, {`"index":1`, `"index":2`}: 131008,
	} {
		if _, code := use(strings.Replace(valid, change[0], change[1], 1)); code != want {
			t.Errorf("with %s for %s: got %d; want %d", change[1], change[0], code, want)
		}
	}
	m, code := use(valid)
	if got := fmt.Sprint(code, "|", m.Header, "|", m.Text, "|", m.Footer, "|", m.Buttons); got != "0|Conta 42|Oi {{2}}, vence hoje.|Loja|[{Ok Ok }]" {
		t.Errorf("got %s", got)
	}
}
