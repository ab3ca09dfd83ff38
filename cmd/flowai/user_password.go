package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// askPassword prompts twice at a terminal, or else reads one line. A flag would show it to `ps` and the shell's history.
func askPassword(cmd *cobra.Command) (string, error) {
	ctx, terminal := cmd.Context(), int(os.Stdin.Fd())
	if !term.IsTerminal(terminal) {
		return unlessInterrupted(ctx, pipedPassword)
	}
	// An interrupted prompt would leave the terminal without echo.
	state, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(terminal, state) }()
	return unlessInterrupted(ctx, func() (string, error) {
		var typed []string
		for _, prompt := range []string{"Password: ", "Once more: "} {
			fmt.Fprint(cmd.ErrOrStderr(), prompt)
			line, err := term.ReadPassword(terminal)
			fmt.Fprintln(cmd.ErrOrStderr())
			if err != nil {
				return "", fmt.Errorf("no password was typed: %w", err)
			}
			typed = append(typed, string(line))
		}
		if typed[0] != typed[1] {
			return "", errors.New("the two passwords differ; nothing has changed")
		}
		return typed[0], nil
	})
}

func pipedPassword() (string, error) {
	const maxBytes = 4096
	line, err := bufio.NewReader(io.LimitReader(os.Stdin, maxBytes)).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if line = strings.TrimRight(line, "\r\n"); line == "" {
		return "", errors.New("give the password on standard input, or run this in a terminal to be asked for it")
	}
	return line, nil
}

// unlessInterrupted lets Ctrl-C, which main has caught, end a wait for input.
func unlessInterrupted(ctx context.Context, read func() (string, error)) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return "", errors.New("interrupted; nothing has changed")
	}
}
