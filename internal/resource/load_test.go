package resource_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

func both() []resource.Resource {
	return []resource.Resource{
		&resource.Flow{Name: "hello", Definition: flow.Definition{
			Start: "greet", Variables: flow.Values{"count": 1000000},
			Blocks: map[string]flow.Block{"greet": {Input: &flow.Wait{}, Actions: []flow.Action{
				{Send: &flow.Send{Text: "Olá!\nTudo bem? 🌼"}},
				{Send: &flow.Send{Text: "Choose", Buttons: []flow.Button{{Title: "One"}, {ID: "2", Title: "Two"}}}},
			}}},
		}},
		&resource.Channel{
			Name: "shop", Type: "whatsapp", Flow: "hello", MessagesPerSecond: 80,
			PhoneNumberID: "001001", WabaID: "123456789012345678901234",
			AccessToken: resource.NewSecret("access-token"),
			AppSecret:   resource.NewSecret("app-secret"),
			VerifyToken: resource.NewSecret("0123"),
		},
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(bothYAML)
	if err != nil {
		t.Fatal(err)
	}
	const array = "[{\n\t" + `"kind":"Flow","name":"hello","start":"greet","variables":{"count":1e6},"blocks":{"greet":{"input":{},
		"actions":[{"send":"Ol\u00e1!\nTudo bem? \ud83c\udf3c"},{"send":{"text":"Choose","buttons":["One",{"id":2,"title":"Two"}]}}]}}},
		{"kind":"Channel","name":"shop","type":"whatsapp","flow":"hello","phoneNumberId":"001001","wabaId":123456789012345678901234,
		"accessToken":"${TOKEN}","appSecret":"app-secret","verifyToken":"0123"}]`
	for name, text := range map[string]string{
		"clean.yaml":     bothYAML,
		"UPPER.YML":      bothYAML,
		"bom.yaml":       "\ufeff" + bothYAML,
		"utf16.yaml":     utf16,
		"crlf.yaml":      edit(bothYAML, "\n", "\r\n"),
		"unquoted.yaml":  edit(bothYAML, `"`, ""),
		"tagged.yaml":    edit(bothYAML, `"001001"`, "!!str 001001"),
		"unended.yaml":   strings.TrimSpace(bothYAML),
		"empty.yaml":     "---\n---\n" + flowYAML + "---\n# nothing\n---\n---\n" + channelYAML + "---\n",
		"directive.yaml": "%YAML 1.2\n---\n" + flowYAML + "...\n---\n" + channelYAML,
		"reversed.yaml":  channelYAML + "---\n" + flowYAML,
		"merged.yaml":    edit(bothYAML, "start: greet", "start: &g greet", "  greet:", "  *g :", "type: whatsapp", "<<: {type: whatsapp, name: loses}"),
		"array.json":     array,
		"bom.json":       "\ufeff" + edit(array, "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(both(), mustResolve(t, mustLoad(t, name, text), nil)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLoadWalksFolders(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"deep/er/flow.yml": flowYAML, "channel.txt": channelYAML,
		".hidden.yaml": "[", ".git/config.yaml": "[", "README.md": "[", "blank.yaml": "",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)

	docs, err := resource.Load([]string{".", filepath.Join(dir, "deep/er/flow.yml"), "channel.txt"}, testEnv)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(both(), mustResolve(t, docs, nil)); diff != "" {
		t.Error(diff)
	}
	_, err = resource.Load([]string{"missing.yaml"}, testEnv)
	wantErrors(t, err, "missing.yaml: no such file")
	_, err = resource.Load([]string{"blank.yaml"}, testEnv)
	wantErrors(t, err, "blank.yaml: no resources found")
}
