package watemplate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/watemplate"
)

const order = `[
  {"type":"HEADER","format":"TEXT","text":"Pedido {{1}}","example":{"header_text":["7"]}},
  {"type":"body","text":"Oi {{1}}, chega {{2}}. Até, {{1}}!","example":{"body_text":[["Ana","hoje"]]}},
  {"type":"FOOTER","text":"Loja"},
  {"type":"BUTTONS","buttons":[{"type":"QUICK_REPLY","text":"Ok"},{"type":"QUICK_REPLY","text":"Parar"},
    {"type":"URL","text":"Ver","url":"https://shop.example/{{1}}","example":["7"]},{"type":"PHONE_NUMBER","text":"Ligar","phone_number":"+551130000000"}]}]`

func faultsOf(d watemplate.TemplateDraft) string {
	_, faults := d.Check()
	var lines []string
	for _, f := range faults {
		lines = append(lines, f.Field+": "+f.Message)
	}
	return strings.Join(lines, "\n")
}

func TestEachBrokenRuleIsNamed(t *testing.T) {
	body := func(text, examples string) string {
		return fmt.Sprintf(`[{"type":"BODY","text":%q,"example":{"body_text":[[%s]]}}]`, text, examples)
	}
	with := func(component string) string { return `[{"type":"BODY","text":"Oi"},` + component + `]` }
	buttons := func(list ...string) string {
		return with(`{"type":"BUTTONS","buttons":[` + strings.Join(list, ",") + `]}`)
	}
	const reply, link = `{"type":"QUICK_REPLY","text":"a"}`, `{"type":"URL","text":"a","url":"https://a.example"}`
	for _, c := range [][2]string{
		{order, ""},
		{body(strings.Repeat("é", 1024), ""), ""},
		{body(strings.Repeat("é", 1025), ""), "components[0].text: has 1025 characters"},
		{body("{{1}} oi", `"a"`), "components[0].text: cannot begin or end"},
		{body("a {{1}}{{2}} b", `"a","b"`), "components[0].text: two variables"},
		{body("a {{1}} {{3}} b", `"a","b"`), "components[0].text: {{3}} is out of sequence"},
		{body("a {{name}} b", `"a"`), "components[0].text: {{name}} must be a number"},
		{body("a {{1} b", ""), "components[0].text: has a {{ or }} without its pair"},
		{body("a {{1}} b", ""), "components[0].example.body_text: needs one example"},
		{`[]`, "components: a BODY is required"},
		{`{}`, "components: must be a list"},
		{`[{"type":"BODY","text":5}]`, "components: text cannot be a JSON number"},
		{with(`{"type":"BODY","text":"b"}`), "components[1]: a template has only one BODY"},
		{with(`{"type":"SIDEBAR"}`), "components[1].type: must be"},
		{with(`{"type":"FOOTER","text":"a {{1}}"}`), "components[1].text: a footer takes no variable"},
		{with(`{"type":"HEADER","format":"IMAGE"}`), "components[1].example.header_handle: is required"},
		{with(`{"type":"HEADER","text":"a"}`), "components[1].format: must be"},
		{buttons(strings.Repeat(reply+",", 10) + reply), "components[1].buttons: must have from 1 to 10"},
		{buttons(reply, link, reply), "components[1].buttons: quick replies must stand together"},
		{buttons(link, link, link), "components[1].buttons[2]: a template has at most 2 of type URL"},
		{buttons(`{"type":"URL","text":"a","url":"https://a.example/{{1}}/b"}`), "components[1].buttons[0].url: takes one variable at most"},
		{buttons(`{"type":"COPY_CODE"}`), "components[1].buttons[0].example: is required"},
	} {
		got := faultsOf(watemplate.TemplateDraft{Name: "order", Language: "pt-BR", Category: "utility", Components: []byte(c[0])})
		if !strings.HasPrefix(got, c[1]) || strings.Contains(got, "\n") || c[1] == "" && got != "" {
			t.Errorf("%.200s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAllFaultsAreNamedAtOnce(t *testing.T) {
	got := faultsOf(watemplate.TemplateDraft{
		Name: "My Order", Language: "Portuguese", Category: "SALES", ParameterFormat: "named",
		Components: []byte(`[{"type":"BODY","text":"Oi {{name}} e {{day}}.","example":{"body_text_named_params":[{"param_name":"name","example":"Ana"}]}}]`),
	})
	want := "name: must be from 1 to 512 of a-z, 0-9 and _\nlanguage: must be a code such as pt_BR or en\n" +
		"category: must be MARKETING, UTILITY or AUTHENTICATION\ncomponents[0].example.body_text_named_params: needs an example for {{day}}"
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestATemplateIsRenderedAsTheCustomerSeesIt(t *testing.T) {
	got, err := watemplate.Render(order, message.Template{
		Header: []message.Parameter{{Text: "42"}}, Body: []message.Parameter{{Text: "{{2}} $1"}, {Text: "amanhã"}},
		Buttons: []message.TemplateButton{{Payload: "ok:42"}, {}, {URL: "42"}},
	})
	want := watemplate.Rendered{Header: "Pedido 42", Body: "Oi {{2}} $1, chega amanhã. Até, {{2}} $1!", Footer: "Loja", Buttons: []watemplate.RenderedButton{
		{Type: "QUICK_REPLY", Title: "Ok", Payload: "ok:42"}, {Type: "QUICK_REPLY", Title: "Parar", Payload: "Parar"},
		{Type: "URL", Title: "Ver", URL: "https://shop.example/42"}, {Type: "PHONE_NUMBER", Title: "Ligar", Phone: "+551130000000"},
	}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil || got.Text() != "Pedido 42\n\n"+want.Body+"\n\nLoja" {
		t.Error(diff, err, got.Text())
	}
}

func TestRenderingNamesWhatIsMissingOrLeftOver(t *testing.T) {
	const named = `[{"type":"HEADER","format":"IMAGE"},{"type":"BODY","text":"Oi {{name}}, dia {{day}}."},
	  {"type":"BUTTONS","buttons":[{"type":"URL","text":"Ver","url":"https://a.example/{{1}}"}]}]`
	got, err := watemplate.Render(named, message.Template{Body: []message.Parameter{{Name: "name", Text: "Ana"}, {Name: "hour", Text: "9"}}})
	want := "the header needs a file of the kind image\nthe body has no {{hour}}\nthe body needs a value for {{day}}\nbutton 1 needs the end of its URL"
	if fmt.Sprint(err) != want || got.Text() != "Oi Ana, dia {{day}}." {
		t.Errorf("got %q and:\n%v", got.Text(), err)
	}
	if _, err := watemplate.Render("", message.Template{}); !strings.Contains(fmt.Sprint(err), "sync") {
		t.Errorf("a template whose text is unknown gave %v", err)
	}
}
