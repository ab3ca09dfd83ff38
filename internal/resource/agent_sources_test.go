package resource_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/resource"
)

const (
	mcpServerYAML = `kind: MCPServer
name: crm
url: https://crm.example/mcp
token: hunter2
headers: {X-Key: "{{ secrets.key }}"}
secrets: {key: hunter2-too}
timeout: 20s
`
	knowledgeYAML = `kind: Knowledge
name: faq
documents:
  Preços e prazos: |
    # Frete

    - Grátis: acima de {{ 99 }} ou ${VALOR}
`
)

func TestAFaultyServerOrKnowledgeIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		edit(mcpServerYAML, "https://", "stdio://"):                  "url: must be an address",
		edit(mcpServerYAML, "/mcp", "/mcp?key={{secrets.key}}"):      "url: can hold no placeholder",
		edit(mcpServerYAML, "20s", "20"):                             "timeout: must be a duration",
		edit(mcpServerYAML, "X-Key", "authorization"):                "is also set by token",
		edit(mcpServerYAML, "X-Key", "mcp-session-id"):               "belongs to the protocol",
		edit(mcpServerYAML, "secrets: {key: hunter2-too}", ""):       "secrets.key: is required",
		edit(mcpServerYAML, `"{{ secrets.key }}"`, "plain"):          "is in no placeholder",
		edit(knowledgeYAML, "Preços e prazos", "a/b"):                "without slashes",
		knowledgeYAML + `  empty: " "`:                               "documents.empty: the document has no text",
		knowledgeYAML + "  long: " + strings.Repeat("a ", 32<<10+10): "documents.long: is longer than 64 KiB",
	} {
		docs, err := load("a.yaml", text)
		if err == nil {
			_, err = resource.Resolve(docs, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q, for:\n%.300s", err, want, text)
		}
	}
}

func TestAnExportHasInlineDocumentsAndNoneOfAServersSecrets(t *testing.T) {
	stored := mustResolve(t, mustLoad(t, "a.yaml", mcpServerYAML+"---\n"+knowledgeYAML), nil)
	var exported strings.Builder
	if err := resource.Export(&exported, stored); err != nil || strings.Contains(exported.String(), "hunter2") {
		t.Fatalf("%v in:\n%s", err, &exported)
	}
	if diff := cmp.Diff(stored, mustResolve(t, mustLoad(t, "a.yaml", exported.String()), stored)); diff != "" {
		t.Errorf("applying the export changes:\n%s", diff)
	}
}
