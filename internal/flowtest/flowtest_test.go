package flowtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flowtest"
)

type files = map[string]string

// printed gives the report on some files, or else the error.
func printed(t *testing.T, written files, paths ...string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range written {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	documents, tests, err := flowtest.Load(paths, nil)
	if err != nil {
		return err.Error()
	}
	report, err := flowtest.Run(documents, tests)
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	report.Print(&out)
	return out.String()
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryStepPassesHoweverTheFileIsSaved(t *testing.T) {
	shop, tests := fixture(t, "shop.yaml"), fixture(t, "shop.test.yaml")
	for _, saved := range []string{tests, "\ufeff" + strings.ReplaceAll(tests, "\n", "\r\n")} {
		got := printed(t, files{"shop.yaml": shop, "shop.test.yaml": saved}, ".")
		if strings.Count(got, "ok    ") != 9 || !strings.HasSuffix(got, "Flow/shop: 11 of 12 blocks reached; never reached: dice\n") {
			t.Error(got)
		}
	}
}

func TestEveryMistakeIsReportedAtItsLine(t *testing.T) {
	shop := fixture(t, "shop.yaml")
	for step, want := range map[string]string{
		"expect: Goodbye":                                          `text: no message holds "Goodbye"`,
		"expect: {notText: What}":                                  `notText: a message holds "What"`,
		"expect: {messages: []}":                                   "messages: - expected, + got\n        + What now? [photo]",
		"expect: {options: [photo, hat]}":                          "options: - expected, + got\n          photo\n        - hat\n        + place",
		"expect: {flow: other}":                                    `flow: expected "other", got "shop"`,
		"expect: {block: pay}":                                     `block: expected "pay", got "menu"`,
		"expect: {variables: {got: 1}}":                            "variables: expected got to be 1, got null",
		"expect: {variables: {gto: null}}":                         `variables: the flow shop has no variable "gto"`,
		"expect: {fields: {a: b}}":                                 `fields: expected a to be "b", got null`,
		"expect: {tags: [a]}":                                      "tags: - expected",
		"expect: {recorded: [a]}":                                  "recorded: - expected",
		"expect: {calls: [{name: stock}]}":                         "calls: - expected",
		"expect: {handoff: support}":                               `handoff: expected one to "support"`,
		"expect: {end: true}":                                      "end: the session is still open, in shop/menu",
		"expect: {failure: oops}":                                  `failure: expected one that holds "oops"`,
		"{tap: person, expect: {handoff: sales}}":                  `handoff: expected "sales", got "support"`,
		"{tap: person, expect: {priority: 1}}":                     "priority: expected 1, got 0",
		"{tap: person, expect: What now}":                          "text: no message holds",
		"{jump: {block: sorry}, expect: {end: false}}":             "end: the session has ended",
		"{jump: {block: sorry}, expect: {block: sorry}}":           `block: expected "sorry", but the session has ended`,
		"{jump: {block: sorry}, expect: {variables: {got: null}}}": "variables: the session has ended",
		"{tap: stock, tools: {stock: {}}, expect: {calls: [{name: stock, with: {item: 1}}]}}": "calls: expected item to be 1, got null",

		"tap: hat":                      `no message has had the option "hat"`,
		"tap: break":                    "the flow broke: ",
		"tap: stock":                    "the flow calls the tool stock, which has no sample",
		"tools: {stok: {}}":             `there is no tool "stok"`,
		"queues: {sales: {}}":           `there is no queue "sales"`,
		"advance: soon":                 "advance: must be a duration",
		"advance: 2020-01-01T00:00:00Z": "advance: the clock is already at",
		"event: {key: k}":               "event: the session waits for none",
		"return: {}":                    "return: the conversation has not been handed off",

		"sya: Hi":               `steps.1: unknown field "sya"`,
		"expect: {txet: Hi}":    `steps.1.expect: unknown field "txet"`,
		"expect:":               "steps.1.expect: has no value",
		"expect: {}":            "expect: checks nothing",
		"{}":                    "a step needs",
		"{say: a, tap: b}":      "a step has only one of",
		"{tap: a, ad: b}":       "ad goes with say",
		"media: {kind: selfie}": "media.kind: must be",
	} {
		test := "name: it\nsteps:\n  - {say: Hi, expect: What now}\n  - " + step + "\n"
		got := printed(t, files{"shop.yaml": shop, "a.test.yaml": test}, ".")
		if !strings.Contains(got, "a.test.yaml:4: "+want) || strings.Contains(got, "ok    it") {
			t.Errorf("%s: want %s, got:\n%s", step, want, got)
		}
	}
}

func TestATestThatCannotStart(t *testing.T) {
	shop := fixture(t, "shop.yaml")
	const steps = "\nsteps: [{say: Hi, expect: What}]"
	for test, want := range map[string]string{
		"# later":                         "a.test.yaml: holds no test",
		"flow: shop" + steps:              "a.test.yaml:1: name: is required",
		"name: it\nsteps: [{say: Hi}]":    "a.test.yaml:2: steps: no step has an expect",
		"name: it\nnow: monday" + steps:   "a.test.yaml:2: now: must be a time",
		"name: it\nflow: shpo" + steps:    `a.test.yaml:2: there is no flow "shpo"`,
		"name: it\nchannel: main" + steps: `a.test.yaml:2: there is no channel "main"`,
	} {
		if got := printed(t, files{"shop.yaml": shop, "a.test.yaml": test}, "."); !strings.Contains(got, want) {
			t.Errorf("want %s, got:\n%s", want, got)
		}
	}
}

func TestPathsChooseTheTests(t *testing.T) {
	named := func(name string) string { return "{name: " + name + ", steps: [{say: Hi, expect: What}]}" }
	written := files{
		"bot/shop.yaml": fixture(t, "shop.yaml"), "bot/a.test.yaml": named("a"), "bot/more/b.test.yml": named("b"), "bot/.old/c.test.yaml": named("c"),
	}
	for paths, want := range map[string]string{
		"bot":                     "ok    a\nok    b\n\n",
		"bot bot/more":            "ok    a\nok    b\n\n",
		"bot/a.test.yaml":         "ok    a\n\n",
		"bot bot/more/b.test.yml": "ok    b\n\n",
		"bot/shop.yaml":           "bot/shop.yaml: no tests found",
		"bot/z.test.yaml":         filepath.FromSlash("bot/z.test.yaml: "),
	} {
		if got := printed(t, written, strings.Fields(paths)...); !strings.HasPrefix(got, want) {
			t.Errorf("%s: want %q, got:\n%s", paths, want, got)
		}
	}
}

func TestSeedsDecideSplits(t *testing.T) {
	var tests strings.Builder
	for seed := range 16 {
		fmt.Fprintf(&tests, "---\n{name: it, seed: %d, steps: [{jump: {block: dice}, expect: Sorry}]}\n", seed)
	}
	written := files{"shop.yaml": fixture(t, "shop.yaml"), "a.test.yaml": tests.String()}
	first, again := printed(t, written, "."), printed(t, written, ".")
	if first != again || !strings.Contains(first, "ok    it") || !strings.Contains(first, "FAIL  it") {
		t.Errorf("want both branches, and the same twice; got:\n%s\nand:\n%s", first, again)
	}
}
