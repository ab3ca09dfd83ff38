package reports

import (
	"context"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/sheet"
)

// Resolvers counts conversations by the furthest that each had to go.
type Resolvers struct {
	Flow   Series `json:"flow" doc:"Neither an agent nor people had it."`
	Agent  Series `json:"agent" doc:"An agent had it, and people did not."`
	People Series `json:"people" doc:"It had a ticket of people's."`
}

// ChannelResolvers are one channel's.
type ChannelResolvers struct {
	ReportedChannel
	Resolvers
}

// ResolutionReport has the Resolvers of all channels, and of each that had a conversation.
type ResolutionReport struct {
	Coverage
	Resolvers
	Channels []ChannelResolvers `json:"channels"`
}

func (r Reports) resolution(ctx context.Context, s scope, _ Range) (ResolutionReport, error) {
	conversations, err := r.ledger(ctx, s, report.Conversations)
	of := func(channel string) Resolvers {
		by := func(resolver report.Resolver) Series { return conversations.sum(channel, resolver.String()) }
		return Resolvers{by(report.ByFlow), by(report.ByAgent), by(report.ByPeople)}
	}
	out := ResolutionReport{s.Coverage, of(""), []ChannelResolvers{}}
	for _, name := range conversations.names() {
		out.Channels = append(out.Channels, ChannelResolvers{r.channel(name), of(name)})
	}
	return out, err
}

func (ResolutionReport) header() []string {
	return []string{"period", "channel", "flow", "agent", "people"}
}

func (c ChannelResolvers) line() line {
	return line{[]any{c.Channel}, []Series{c.Flow, c.Agent, c.People}}
}

func (r ResolutionReport) write(out *sheet.Writer) error {
	return writeLines(out, r.Periods, r.Channels)
}
