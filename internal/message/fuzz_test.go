package message_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/message"
)

// FuzzFit holds that a long text is split into messages that a channel takes, losing only white space.
func FuzzFit(f *testing.F) {
	f.Add("Olá. ", "e\u0301🇧🇷👨‍👩‍👧\n\n", uint8(200))
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	f.Fuzz(func(t *testing.T, start, repeated string, times uint8) {
		text := start + strings.Repeat(repeated, int(times))
		if !fuzztest.IsText(text) || len(text) > 64<<10 {
			return
		}
		for channel, within := range map[string]func(string) bool{
			"whatsapp":  func(piece string) bool { return len([]rune(piece)) <= 4096 },
			"instagram": func(piece string) bool { return len(piece) <= 1000 },
		} {
			var all strings.Builder
			for _, call := range message.Fit(message.Content{Text: text}, channel) {
				fuzztest.Storable(t, call.Text)
				if all.WriteString(call.Text); !within(call.Text) || squeeze(call.Text) == "" {
					t.Fatalf("%s would refuse %q", channel, call.Text)
				}
			}
			if squeeze(all.String()) != squeeze(text) {
				t.Fatalf("for %s, %q became %q", channel, text, all.String())
			}
		}
	})
}
