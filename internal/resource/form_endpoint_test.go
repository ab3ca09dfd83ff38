package resource_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/resource"
)

// formsManual returns the examples of the manual: the endpoint first, and then what it needs.
func formsManual(t *testing.T) (endpoint, others string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/forms.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	others = `{kind: Channel, name: main, type: whatsapp, flow: booking, phoneNumberId: "1", wabaId: "2", accessToken: a, appSecret: b, verifyToken: c}`
	for _, example := range examples[1:] {
		others += "\n---\n" + example[1]
	}
	return examples[0][1], others
}

func loadForms(t *testing.T, source string) []resource.Document {
	t.Helper()
	docs, err := resource.LoadFS(fstest.MapFS{"a.yaml": {Data: []byte(source)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func TestTheManualsFormEndpointAppliesFitsTheSchemaAndSurvivesExport(t *testing.T) {
	endpoint, others := formsManual(t)
	mustResolve(t, loadForms(t, endpoint+"---\n"+others), nil)
	var loose any
	var exported strings.Builder
	written := loadForms(t, endpoint)[0].Resource
	if err := errors.Join(yaml.Unmarshal([]byte(endpoint), &loose), resource.Export(&exported, []resource.Resource{written})); err != nil {
		t.Fatal(err)
	}
	if err := compileSchema(t, resource.KindFormEndpoint).Validate(loose); err != nil {
		t.Error(err)
	}
	if diff := cmp.Diff(written, loadForms(t, exported.String())[0].Resource); diff != "" {
		t.Error(diff)
	}
}

func TestAFormEndpointsReferencesAreCheckedAtApply(t *testing.T) {
	endpoint, others := formsManual(t)
	for change, want := range map[[2]string]string{
		{"name: slots", "name: slot"}:    "init.0.tool: there is no Tool/slot,",
		{"name: book,", "name: bok,"}:    "deferred.0.tool: there is no Tool/bok,",
		{", cpf: data.cpf", ""}:          `Tool/book requires the parameter "cpf"`,
		{"channel: main", "channel: no"}: "channel: there is no Channel/no,",
	} {
		_, err := resource.Resolve(loadForms(t, strings.Replace(endpoint, change[0], change[1], 1)+"---\n"+others), nil)
		if strings.Count(fmt.Sprint(err), want) != 1 {
			t.Errorf("with %s: got %v; want %s once", change[1], err, want)
		}
	}
}
