package flowtest

import (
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

// bot is the resources under test, compiled. Each flow has one version.
type bot struct {
	flows    map[string]*flow.Flow
	hours    map[string]*hours.Hours
	tools    map[string]*tool.Tool
	queues   map[string]*resource.Queue
	agents   map[string]*agentloop.Agent
	channels []*resource.Channel
}

func compile(documents []resource.Document) (*bot, error) {
	if _, err := resource.Resolve(documents, nil); err != nil {
		return nil, err
	}
	b := &bot{
		flows: map[string]*flow.Flow{}, hours: map[string]*hours.Hours{}, tools: map[string]*tool.Tool{},
		queues: map[string]*resource.Queue{}, agents: map[string]*agentloop.Agent{},
	}
	for _, d := range documents {
		// Resolve has reported every problem that compiling can find.
		switch r := d.Resource.(type) {
		case *resource.Flow:
			b.flows[r.Name], _ = flow.Compile(r.Definition)
		case *resource.Hours:
			b.hours[r.Name], _ = hours.Compile(r.Definition)
		case *resource.Agent:
			b.agents[r.Name], _ = r.Compile()
		case *resource.Queue:
			b.queues[r.Name] = r
		case *resource.Channel:
			b.channels = append(b.channels, r)
		case *resource.Tool:
			var err error
			if b.tools[r.Name], err = r.Compile(); err != nil {
				return nil, &resource.Error{File: d.File, Line: d.Line, Cause: err.Error()}
			}
		}
	}
	return b, nil
}

// Flow implements [flow.Library].
func (b *bot) Flow(name string, _ int) (*flow.Flow, int, error) {
	if f, ok := b.flows[name]; ok {
		return f, 1, nil
	}
	return nil, 0, fmt.Errorf("flow %q: %w", name, flow.ErrMissing)
}

// Hours implements [flow.Library].
func (b *bot) Hours(name string) (*hours.Hours, error) {
	if h, ok := b.hours[name]; ok {
		return h, nil
	}
	return nil, fmt.Errorf("hours %q: %w", name, flow.ErrMissing)
}

// channelFor gives the channel as a script sees it: one that names a flow bypasses the entry rules.
func (b *bot) channelFor(s script) (resource.Channel, error) {
	channel := resource.Channel{Name: "test", Type: resource.ChannelWhatsApp}
	switch i := slices.IndexFunc(b.channels, func(c *resource.Channel) bool { return s.Channel == "" || s.Channel == c.Name }); {
	case i >= 0:
		channel = *b.channels[i]
	case s.Channel != "":
		return channel, misfit{"channel", fmt.Errorf("there is no channel %q", s.Channel)}
	case len(b.flows) == 1:
		channel.Flow = slices.Collect(maps.Keys(b.flows))[0]
	case s.Flow == "":
		return channel, errors.New("there is no channel, so the test must name its flow")
	}
	if s.Flow != "" {
		if b.flows[s.Flow] == nil {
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
