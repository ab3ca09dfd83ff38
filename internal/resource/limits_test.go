package resource_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

// numbered repeats a text n times, with the index for # and the next one for +.
func numbered(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(edit(format, "#", fmt.Sprint(i), "+", fmt.Sprint(i+1)))
	}
	return out.String()
}

func TestLimits(t *testing.T) {
	var staircase string
	for i := range 100 {
		staircase += strings.Repeat(" ", i) + "a:\n"
	}
	longKey := strings.Repeat("k", resource.MaxKeyBytes+1)
	for name, c := range map[string]struct{ text, want string }{
		"size.yaml":         {strings.Repeat("#", resource.MaxFileBytes+1), "larger than 4 MiB"},
		"brackets.yaml":     {strings.Repeat("[", 50_000), "nest more than 32"},
		"marks.yaml":        {strings.Repeat("[", resource.MaxYAMLMarks+1), "more than 500000 of the marks"},
		"tabs.yaml":         {`a: "` + strings.Repeat("a\t", 1000) + `"`, "more than 100 tabs"},
		"dashes.yaml":       {strings.Repeat("- ", 50_000) + "a", "nest more than 32"},
		"indents.yaml":      {staircase, "nest more than 32"},
		"brackets.json":     {strings.Repeat("[", 100) + strings.Repeat("]", 100), "nest more than 32"},
		"alias-depth.yaml":  {"a0: &a0 x\n" + numbered(40, "a+: &a+ [*a#]\n"), "nest more than 32"},
		"alias-growth.yaml": {"a0: &a0 x\n" + numbered(20, "a+: &a+ [*a#, *a#, *a#, *a#]\n"), "aliases expand to more than"},
		"alias-text.yaml":   {"a: &a " + strings.Repeat("x", 20_000) + "\n" + numbered(100, "b#: *a\n"), "aliases expand to more than"},
		"alias-cycle.yaml":  {"a: &a [*a]", "no anchor before it"},
		"keys.yaml":         {numbered(resource.MaxMapKeys+1, "k#:\n- a: 1\n"), "more than 10000 keys"},
		"keys.json":         {"{" + numbered(resource.MaxMapKeys, `"k#":1,`) + `"z":1}`, "more than 10000 keys"},
		"key.yaml":          {longKey + ": 1", "key is longer"},
		"key.json":          {`{"` + longKey + `":1}`, "key is longer"},
		"empty-keys.yaml":   {numbered(2000, "k#:\n"), "have no value"},
		"empty-items.yaml":  {strings.Repeat("-\n", 2000), "have no value"},
		"empty-braces.yaml": {"[" + strings.Repeat("{a},", 2000) + "]", "have no value"},
	} {
		if _, err := load(name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %.200v; want %q", name, err, c.want)
		}
	}
}

func largeFlow(blocks int) string {
	return "kind: Flow\nname: large\nstart: b0\nvariables: {n: 0}\nblocks:\n" + numbered(blocks-1, `  b#:
    actions:
    - set: {n: n - 1}
    - send:
        text: "Step # of {{ n }}"
        buttons: [Back, {id: go, title: Go}]
    input: {}
    outputConditions:
      - when: input.choice == "go"
        next: b+
`) + fmt.Sprintf("  b%d: {}\n", blocks-1)
}

func TestLargeFlowIsWithinTheLimits(t *testing.T) {
	docs := mustLoad(t, "large.yaml", largeFlow(5000))
	if got := len(docs[0].Resource.(*resource.Flow).Blocks); got != 5000 {
		t.Errorf("got %d blocks", got)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, blocks := range []int{100, 1000, resource.MaxMapKeys} {
		b.Run(fmt.Sprintf("blocks=%d", blocks), func(b *testing.B) {
			text := largeFlow(blocks)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustLoad(b, "large.yaml", text)
			}
		})
	}
}
