package reports

import (
	"context"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

// Volume counts messages, and the conversations that began.
type Volume struct {
	In            Series `json:"in"`
	Out           Series `json:"out"`
	Conversations Series `json:"conversations"`
}

// ReportedChannel names a channel.
type ReportedChannel struct {
	Channel     string `json:"channel"`
	ChannelType string `json:"channelType,omitempty" doc:"Absent once the channel has been deleted."`
}

func (r Reports) channel(name string) ReportedChannel {
	for _, channel := range r.Catalog.Channels() {
		if channel.Name == name {
			return ReportedChannel{name, channel.Type}
		}
	}
	return ReportedChannel{Channel: name}
}

// ChannelVolume is one channel's.
type ChannelVolume struct {
	ReportedChannel
	Volume
}

// VolumeReport has the Volume of all channels, and of each that had any.
type VolumeReport struct {
	Coverage
	Volume
	Channels []ChannelVolume `json:"channels"`
}

func (r Reports) volume(ctx context.Context, s scope, _ Range) (VolumeReport, error) {
	messages, err := r.ledger(ctx, s, report.Messages)
	if err != nil {
		return VolumeReport{}, err
	}
	conversations, err := r.ledger(ctx, s, report.Conversations)
	of := func(channel string) Volume {
		return Volume{messages.sum(channel, store.In), messages.sum(channel, store.Out), conversations.sum(channel, "")}
	}
	out := VolumeReport{s.Coverage, of(""), []ChannelVolume{}}
	for _, name := range messages.names() {
		out.Channels = append(out.Channels, ChannelVolume{r.channel(name), of(name)})
	}
	return out, err
}

func (VolumeReport) header() []string {
	return []string{"period", "channel", "messages_in", "messages_out", "conversations"}
}

func (v ChannelVolume) line() line {
	return line{[]any{v.Channel}, []Series{v.In, v.Out, v.Conversations}}
}

func (v VolumeReport) write(out *sheet.Writer) error { return writeLines(out, v.Periods, v.Channels) }
