package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"strconv"

	"github.com/flowai/flowai/internal/roles/core/auth"
)

// offerSetup prints a link that makes the first admin, unless there is one. It is a secret, so it is not logged.
func (p *process) offerSetup(ctx context.Context, out io.Writer) error {
	if needed, err := p.store.NeedsSetup(ctx); err != nil || !needed {
		return err
	}
	token, err := p.store.CreateSetupLink(ctx, auth.SetupLifetime)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "There is no admin yet. Make one with `flowai user create EMAIL`, or at this link, which works once, within %.0f hours:\n\n  %s\n\n",
		auth.SetupLifetime.Hours(), cmp.Or(p.config.PublicURL, p.localURL())+auth.SetupPage+token)
	return nil
}

// localURL is where a browser on this machine finds the process.
func (p *process) localURL() string {
	if address, ok := p.listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(address.Port)
	}
	return "http://" + p.listener.Addr().String()
}
