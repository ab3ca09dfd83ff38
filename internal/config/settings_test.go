package config

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
)

const examplePath = "../../configs/flowai.example.yaml"

func TestEverySettingIsDocumented(t *testing.T) {
	docs, example := readFile(t, "../../docs/settings.md"), readFile(t, examplePath)
	for _, s := range settings(nil) {
		row := fmt.Sprintf("| `%s` | `%s` |", s.envName(), s.fileKey())
		if s.fallback != "" {
			row += fmt.Sprintf(" `%s` |", s.fallback)
		}
		if !strings.Contains(docs, row) {
			t.Errorf("docs/settings.md lacks the row %s", row)
		}
		if !strings.Contains(example, "\n"+s.fileKey()+":") {
			t.Errorf("the example file lacks %s", s.fileKey())
		}
	}
}

func TestTheExampleFileHoldsTheDefaults(t *testing.T) {
	want, _ := input{}.load(t)
	got, err := input{args: []string{"--config", examplePath}}.load(t)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-defaults +example):\n%s", diff)
	}
}

func TestEverySettingButTheKeysAndRolesHasAFlag(t *testing.T) {
	flags := pflag.NewFlagSet("flowai", pflag.ContinueOnError)
	AddFlags(flags)
	flagless := []string{previousKeys, secretKey, llmAPIKey, metricsToken, alertSMTPURL, alertWebhookURL, heartbeatURL, roles}
	for _, s := range settings(nil) {
		if got, want := flags.Lookup(s.name) != nil, !slices.Contains(flagless, s.name); got != want {
			t.Errorf("--%s exists: %t, want %t", s.name, got, want)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
