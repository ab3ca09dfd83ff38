package resource_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowai/flowai/internal/resource"
)

const (
	channelYAML = `kind: Channel
name: shop
type: whatsapp
flow: hello
phoneNumberId: "001001"
wabaId: "123456789012345678901234"
accessToken: ${TOKEN}
appSecret: app-secret
verifyToken: "0123"
`
	flowYAML = `kind: Flow
name: hello
start: greet
variables: {count: 1000000}
blocks:
  greet:
    actions:
      - send: |-
          Olá!
          Tudo bem? 🌼
      - send: {text: Choose, buttons: [One, {id: "2", title: Two}]}
    input: {}
`
	bothYAML = flowYAML + "---\n" + channelYAML
)

func testEnv(name string) (string, bool) {
	value, set := map[string]string{"TOKEN": "access-token", "EMPTY": "", "PASTED": "token\r"}[name]
	return value, set
}

// load reads files given as name, content, name, content, …
func load(files ...string) ([]resource.Document, error) {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return resource.LoadFS(fsys, testEnv)
}

func mustLoad(t testing.TB, files ...string) []resource.Document {
	t.Helper()
	docs, err := load(files...)
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func mustResolve(t *testing.T, docs []resource.Document, stored []resource.Resource) []resource.Resource {
	t.Helper()
	all, err := resource.Resolve(docs, stored)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// edit applies old, new, old, new, … to a text.
func edit(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

// wantErrors checks that err has one line for each prefix, in order.
func wantErrors(t *testing.T, err error, prefixes ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want %q", prefixes)
	}
	lines := strings.Split(err.Error(), "\n")
	if len(lines) != len(prefixes) {
		t.Fatalf("got\n%v\nwant %q", err, prefixes)
	}
	for i, line := range lines {
		if !strings.HasPrefix(line, prefixes[i]) {
			t.Errorf("got  %s\nwant %s…", line, prefixes[i])
		}
	}
}
