package terminal

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/flowai/flowai/internal/sandbox"
)

// screen prints the conversation and knows which buttons are on offer.
type screen struct {
	mu    sync.Mutex
	out   io.Writer
	offer sandbox.Message
}

func (s *screen) show(message sandbox.Message) {
	var lines []string
	for _, part := range []string{message.Header, message.Text, message.Footer} {
		if part != "" {
			lines = append(lines, part)
		}
	}
	for i, button := range message.Buttons {
		lines = append(lines, fmt.Sprintf("[%d] %s", i+1, button.Title))
	}
	if len(message.Buttons) > 0 {
		s.mu.Lock()
		s.offer = message
		s.mu.Unlock()
	}
	s.print("bot> ", strings.Join(lines, "\n"))
}

// interpret ends the offer with any answer, so that a later "2" can be a quantity.
func (s *screen) interpret(line string) sandbox.Utterance {
	s.mu.Lock()
	defer s.mu.Unlock()
	offer := s.offer
	s.offer = sandbox.Message{}
	for i, button := range offer.Buttons {
		if line == strconv.Itoa(i+1) {
			return sandbox.Utterance{Button: &button, ReplyTo: offer.ID}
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
