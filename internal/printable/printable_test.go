package printable

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWhatSteersATerminalIsSpelledOut(t *testing.T) {
	for text, want := range map[string]string{
		"olá, 世界 👩‍💻 \ufffd":      "olá, 世界 👩‍💻 \ufffd",
		"\x1b[2J\a\r\n\t\x00\x7f": `\u001b[2J\u0007\u000d\u000a\u0009\u0000\u007f`,
		"\u009b31m\u202e\u2028":   `\u009b31m\u202e\u2028`,
		"\x9b\xff":                `\x9b\xff`,
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) is %q, want %q", text, got, want)
		}
	}
	if got, want := Lines("a\x1b\nb", "  "), "a\\u001b\n  b"; got != want {
		t.Errorf("Lines gives %q, want %q", got, want)
	}
}

func TestJSONIsPrintableAndKeepsItsValue(t *testing.T) {
	const text = "a\\\u009b\x7f\u202e\x1b\n"
	var out strings.Builder
	var back string
	if err := JSON(&out, text); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != text || strings.ContainsFunc(strings.TrimSuffix(out.String(), "\n"), steers) {
		t.Errorf("%q reads back as %q (%v)", out.String(), back, err)
	}
}
