package flowtest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// Bot is the resources under test, compiled. Each flow has one version.
type Bot struct {
	Flows     map[string]*flow.Flow
	Calendars map[string]*hours.Hours
	Tools     map[string]*tool.Tool
	Queues    map[string]*resource.Queue
	Agents    map[string]*agentloop.Agent
	Channels  []*resource.Channel
}

func compile(documents []resource.Document) (*Bot, error) {
	if _, err := resource.Resolve(documents, nil); err != nil {
		return nil, err
	}
	b := &Bot{
		Flows: map[string]*flow.Flow{}, Calendars: map[string]*hours.Hours{}, Tools: map[string]*tool.Tool{},
		Queues: map[string]*resource.Queue{}, Agents: map[string]*agentloop.Agent{},
	}
	for _, d := range documents {
		// Resolve has reported every problem that compiling can find.
		switch r := d.Resource.(type) {
		case *resource.Flow:
			b.Flows[r.Name], _ = flow.Compile(r.Definition)
		case *resource.Hours:
			b.Calendars[r.Name], _ = hours.Compile(r.Definition)
		case *resource.Agent:
			b.Agents[r.Name], _ = r.Compile()
		case *resource.Queue:
			b.Queues[r.Name] = r
		case *resource.Channel:
			b.Channels = append(b.Channels, r)
		case *resource.Tool:
			var err error
			if b.Tools[r.Name], err = r.Compile(); err != nil {
				return nil, &resource.Error{File: d.File, Line: d.Line, Cause: err.Error()}
			}
		}
	}
	return b, nil
}

// Flow implements [flow.Library].
func (b *Bot) Flow(name string, _ int) (*flow.Flow, int, error) {
	if f, ok := b.Flows[name]; ok {
		return f, 1, nil
	}
	return nil, 0, fmt.Errorf("flow %q: %w", name, flow.ErrMissing)
}

// Hours implements [flow.Library].
func (b *Bot) Hours(name string) (*hours.Hours, error) {
	if h, ok := b.Calendars[name]; ok {
		return h, nil
	}
	return nil, fmt.Errorf("hours %q: %w", name, flow.ErrMissing)
}

// channelFor gives the channel as a script sees it: one that names a flow bypasses the entry rules.
func (b *Bot) channelFor(s script) (resource.Channel, error) {
	channel := resource.Channel{Name: "test", Type: cmp.Or(s.ChannelType, resource.ChannelWhatsApp)}
	switch i := slices.IndexFunc(b.Channels, func(c *resource.Channel) bool { return s.Channel == "" || s.Channel == c.Name }); {
	case i >= 0 && s.ChannelType == "":
		channel = *b.Channels[i]
	case s.Channel != "":
		return channel, misfit{"channel", fmt.Errorf("there is no channel %q", s.Channel)}
	case len(b.Flows) == 1:
		channel.Flow = slices.Collect(maps.Keys(b.Flows))[0]
	case s.Flow == "":
		return channel, errors.New("there is no channel, so the test must name its flow")
	}
	if s.Flow != "" {
		if b.Flows[s.Flow] == nil {
			return channel, misfit{"flow", fmt.Errorf("there is no flow %q", s.Flow)}
		}
		channel.Flow, channel.Entry = s.Flow, nil
	}
	return channel, nil
}

// misfit is an error that one field of a test or a step is to blame for.
type misfit struct {
	field string
	error
}
