package tool

import (
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/flowai/flowai/internal/guard"
)

// CheckAllow checks one entry of [Options.Allow].
func CheckAllow(entry string) error { return guard.CheckAllow(entry) }

// guardedDial adds to a refusal the setting that would lift it.
func guardedDial(allow []string) func(ctx context.Context, network, address string) (net.Conn, error) {
	g := guard.New(allow)
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := g.Dial(ctx, network, address)
		if errors.Is(err, guard.ErrRefused) {
			err = fmt.Errorf("%w: to let tools call it, list it in FLOWAI_TOOL_ALLOW", err)
		}
		return conn, err
	}
}
