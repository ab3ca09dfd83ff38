package doctor

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/auth"
	"github.com/flowai/flowai/internal/roles/core/channels"
)

// isSimulated reports whether the database is that of `flowai dev`, of which nothing may reach Meta.
func (e *exam) isSimulated(ctx context.Context) bool {
	if served, _ := e.database.store.IsProduction(ctx); served {
		return false
	}
	_, err := e.database.store.UserByEmail(ctx, auth.DevEmail)
	return err == nil
}

func (e *exam) checkChannels(ctx context.Context) Report {
	if err := e.database.resourcesErr; err != nil {
		return say(Failure, "the resources cannot be read, so flowai cannot start: %v", err).remedy("Use the release that stored them, or `flowai restore`.")
	}
	if e.isSimulated(ctx) {
		return say(Skipped, "the channels of `flowai dev` are simulated")
	}
	all := e.database.resources.Channels()
	if len(all) == 0 {
		return say(Warning, "there is no channel").remedy("Add one in the console, or with `flowai apply`.")
	}
	read, reports := e.ReadAsChannel(e.database.store), make([]Report, len(all))
	var asking sync.WaitGroup
	for i, channel := range all {
		asking.Go(func() { reports[i] = e.checkChannel(ctx, read, channel) })
	}
	asking.Wait()
	return slices.Concat(reports...)
}

func (e *exam) checkChannel(ctx context.Context, read channels.Reader, c *resource.Channel) (report Report) {
	if c.Type == resource.ChannelWebchat {
		return say(OK, "%s: a web chat has no token", c.Name)
	}
	for _, probe := range read.Probe(ctx, c) {
		if !probe.OK {
			report = append(report, say(Failure, "%s: Meta does not confirm its %s", c.Name, probe.Name).remedy("%s", probe.Detail)...)
		}
	}
	if len(report) > 0 || !channels.HasFixedToken(c) {
		return report.orElse("%s: Meta accepts its token and id; flowai refreshes the token", c.Name)
	}
	switch token, err := read.Token(ctx, c); {
	case err != nil:
		return say(OK, "%s: Meta accepts its token and ids, but does not say when the token expires: %v", c.Name, err)
	case token.Refused:
		return say(Failure, "%s: Meta calls its token invalid", c.Name).remedy("Apply the channel with a new accessToken.")
	case token.ExpiresSoon(e.Now()):
		return say(Warning, "%s: its token expires on %s", c.Name, token.ExpiresAt.Format("2006-01-02 at 15:04 UTC")).
			remedy("Apply the channel with a new accessToken; a system user's can be made never to expire.")
	case !token.ExpiresAt.IsZero():
		return say(OK, "%s: Meta accepts its token and ids; the token lasts until %s", c.Name, token.ExpiresAt.Format(time.DateOnly))
	}
	return say(OK, "%s: Meta accepts its token and ids; the token does not expire", c.Name)
}
