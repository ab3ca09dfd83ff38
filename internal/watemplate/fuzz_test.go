package watemplate_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/watemplate"
)

// FuzzTemplate holds that a template which passes the check is filled, wholly, by just the values that it is said to need.
func FuzzTemplate(f *testing.F) {
	fuzztest.AddEdits(f,
		`[{"type":"HEADER","format":"TEXT","text":"For {{1}}","example":{"header_text":["a"]}},{"type":"BODY","text":"Hello {{1}}, see you on {{2}} at the clinic.","example":{"body_text":[["a","b"]]}},{"type":"FOOTER","text":"Bye"}]`,
		`[{"type":"header","format":"image","example":{"header_handle":["h"]}},{"type":"body","text":"Hello {{name}}, and welcome.","example":{"body_text_named_params":[{"param_name":"name","example":"a"}]}}]`,
		`[{"type":"BODY","text":"Hello"},{"type":"BUTTONS","buttons":[{"type":"QUICK_REPLY","text":"Yes"},{"type":"URL","text":"Open","url":"https://a.example/{{1}}","example":["https://a.example/1"]},{"type":"PHONE_NUMBER","text":"Call","phone_number":"+5511988880001"}]}]`,
	)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		components := fuzztest.Edit(document, place, value)
		for _, format := range []string{"positional", "named"} {
			fuzztest.Bounded(t, 4, len(components), func() {
				_, faults := watemplate.TemplateDraft{Name: "a", Language: "pt_BR", Category: "UTILITY", ParameterFormat: format, Components: components}.Check()
				rendered, err := watemplate.Render(string(components), valuesFor(watemplate.BlanksOf(string(components)), format))
				if len(faults) == 0 && (err != nil || strings.Contains(rendered.Text(), "{{")) {
					t.Fatalf("%s\npasses as %s, and gives %q: %v", components, format, rendered.Text(), err)
				}
			})
		}
	})
}

func TestATextFarOverTheLimitIsRefusedForThatAlone(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		text.WriteString("a {{x" + strconv.Itoa(i) + "}} b")
	}
	_, faults := watemplate.TemplateDraft{Name: "a", Language: "pt_BR", Category: "UTILITY", Components: []byte(`[{"type":"BODY","text":"` + text.String() + `"}]`)}.Check()
	if len(faults) != 1 || faults[0].Rule != "length" {
		t.Errorf("got %d faults", len(faults))
	}
}

func valuesFor(blanks watemplate.Blanks, format string) (values message.Template) {
	parameters := func(names []string) (all []message.Parameter) {
		for i, name := range names {
			if all = append(all, message.Parameter{Text: "value" + strconv.Itoa(i)}); format == "named" {
				all[i].Name = name
			}
		}
		return all
	}
	values.Header, values.Body = parameters(blanks.Header), parameters(blanks.Body)
	if blanks.MediaKind != "" {
		values.HeaderMedia = &message.Media{Kind: blanks.MediaKind}
	}
	for i, link := range blanks.Links {
		if values.Buttons = append(values.Buttons, message.TemplateButton{}); link {
			values.Buttons[i].URL = "end"
		}
	}
	return values
}
