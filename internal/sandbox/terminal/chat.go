// Package terminal lets a person, or a script, be a sandbox customer in a terminal.
package terminal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"golang.org/x/sync/errgroup"
)

const (
	defaultPhone      = "5511999990000"
	defaultName       = "Sandbox Customer"
	defaultFirstReply = 5 * time.Second
	defaultQuiet      = 500 * time.Millisecond

	// longWait is the longest single poll, and the longest that a script listens
	// to a bot that never falls silent.
	longWait = 25 * time.Second
)

// Options configures Chat. URL, In and Out are required.
type Options struct {
	URL     string // where the sandbox is served
	Channel string // default: the first WhatsApp channel
	Phone   string
	Name    string
	In      io.Reader
	Out     io.Writer

	// When In is not a terminal, each line waits up to FirstReply (5s) for an
	// answer, and then until the bot has been silent for Quiet (500ms).
	FirstReply, Quiet time.Duration
}

// Chat sends each line of In as a message and prints the bot's to Out, until In
// or ctx ends. A line that is the number of a button or row on offer taps it.
func Chat(ctx context.Context, options Options) error {
	file, isFile := options.In.(*os.File)
	typed := isFile && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
	return chat(ctx, options, typed)
}

func chat(ctx context.Context, options Options, typed bool) error {
	options.Phone = cmp.Or(options.Phone, defaultPhone)
	options.Name = cmp.Or(options.Name, defaultName)
	options.FirstReply = cmp.Or(options.FirstReply, defaultFirstReply)
	options.Quiet = cmp.Or(options.Quiet, defaultQuiet)

	s := &session{options: options, client: newClient(options), screen: &screen{out: options.Out}}
	defer s.client.http.CloseIdleConnections()
	// Earlier messages belong to an earlier chat; this only moves the cursor past them.
	_, err := s.client.receive(ctx, 0)
	if err == nil {
		s.screen.note("Simulated WhatsApp: nothing here reaches Meta. You are " + options.Phone + ".")
		if typed {
			err = s.converse(ctx)
		} else {
			err = s.eachLine(ctx, s.playLine)
		}
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

type session struct {
	options Options
	client  *client
	screen  *screen
}

// converse shows messages as they come, while a person types.
func (s *session) converse(ctx context.Context) error {
	s.screen.note("Type a message, or an option's number. Ctrl-D leaves.")
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		for {
			if _, err := s.showReplies(ctx, longWait); err != nil {
				return err
			}
		}
	})
	group.Go(func() error { return cmp.Or(s.eachLine(ctx, s.sendTyped), errInputEnded) })
	if err := group.Wait(); !errors.Is(err, errInputEnded) {
		return err
	}
	return nil
}

var errInputEnded = errors.New("the input ended")

// sendTyped lets a person try again after a refusal.
func (s *session) sendTyped(ctx context.Context, line string) error {
	err := s.client.send(ctx, s.screen.interpret(line))
	if refusal, ok := errors.AsType[refusedError](err); ok {
		s.screen.note("Not sent: " + refusal.Error())
		return nil
	}
	return err
}

// playLine waits for the replies, so that a script's next line can answer them.
func (s *session) playLine(ctx context.Context, line string) error {
	s.screen.print("you> ", line)
	if err := s.client.send(ctx, s.screen.interpret(line)); err != nil {
		return err
	}
	giveUp := time.After(longWait)
	for wait := s.options.FirstReply; ; wait = s.options.Quiet {
		if shown, err := s.showReplies(ctx, wait); err != nil || !shown {
			return err
		}
		select {
		case <-giveUp:
			return nil
		default:
		}
	}
}

func (s *session) showReplies(ctx context.Context, wait time.Duration) (shown bool, err error) {
	messages, err := s.client.receive(ctx, wait)
	for _, message := range messages {
		s.screen.show(message)
	}
	return len(messages) > 0, err
}

// eachLine reads in a goroutine because a read cannot be cancelled. After ctx
// ends, that goroutine lasts until its read returns.
func (s *session) eachLine(ctx context.Context, handle func(context.Context, string) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	scanner, lines := bufio.NewScanner(s.options.In), make(chan string)
	go func() {
		for scanner.Scan() {
			select {
			case lines <- strings.TrimSpace(scanner.Text()):
			case <-ctx.Done():
				return
			}
		}
		close(lines)
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, open := <-lines:
			if !open {
				return scanner.Err()
			}
			if line == "" {
				continue
			}
			if err := handle(ctx, line); err != nil {
				return err
			}
		}
	}
}
