package terminal

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/flowai/flowai/internal/sandbox"
)

// together is how close messages come when they are one offer, as a row of cards is.
const together = 2 * time.Second

// screen prints the conversation and knows which buttons are on offer.
type screen struct {
	mu        sync.Mutex
	out       io.Writer
	offer     []sandbox.Utterance
	offeredAt time.Time
}

func (s *screen) show(message sandbox.Message) {
	lines := describe(message)
	s.mu.Lock()
	if len(message.Buttons) > 0 {
		if message.At.Sub(s.offeredAt) > together {
			s.offer = nil
		}
		s.offeredAt = message.At
	}
	for _, button := range message.Buttons {
		s.offer = append(s.offer, sandbox.Utterance{Button: &button, ReplyTo: message.ID, ReplyToType: message.Type})
		lines = append(lines, fmt.Sprintf("[%d] %s", len(s.offer), join(" — ", button.Title, button.Description)))
	}
	s.mu.Unlock()
	s.print("bot> ", join("\n", lines...))
}

// interpret ends the offer with any answer, so that a later "2" can be a quantity.
func (s *screen) interpret(line string) sandbox.Utterance {
	s.mu.Lock()
	defer s.mu.Unlock()
	offer := s.offer
	s.offer = nil
	for i, tap := range offer {
		if line == strconv.Itoa(i+1) {
			return tap
		}
	}
	return sandbox.Utterance{Text: line}
}

func (s *screen) note(text string) { s.print("# ", text) }

// print indents further lines, so that no message can pose as another speaker.
func (s *screen) print(label, text string) {
	text = strings.ReplaceAll(printable(text), "\n", "\n"+strings.Repeat(" ", len(label)))
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = fmt.Fprintln(s.out, label+text)
}

// printable drops what could drive the terminal or reorder what it shows.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, text)
}
