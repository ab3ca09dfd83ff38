package flowtest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/flowai/flowai/internal/resource"
)

type place struct{ flow, block string }

// coverage holds the blocks that any test has reached.
type coverage map[place]bool

// Run plays each test from a clean start. An error is a fault in the resources.
func Run(documents []resource.Document, tests []Test) (Report, error) {
	b, err := compile(documents)
	if err != nil {
		return Report{}, err
	}
	return b.Run(context.Background(), tests), nil
}

// Run plays each test from a clean start.
func (b *Bot) Run(ctx context.Context, tests []Test) Report {
	var report Report
	reached := coverage{}
	for _, t := range tests {
		result := t.play(ctx, b, reached)
		result.Name = t.script.Value.Name
		report.Results = append(report.Results, result)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Flows)) {
		blocks := slices.Sorted(slices.Values(b.Flows[name].Blocks()))
		covered := FlowCoverage{Flow: name, Blocks: len(blocks)}
		covered.Missed = slices.DeleteFunc(blocks, func(block string) bool { return reached[place{name, block}] })
		report.Coverage = append(report.Coverage, covered)
	}
	return report
}

// play stops at the first step that fails, as the later ones would only echo it.
func (t Test) play(ctx context.Context, b *Bot, reached coverage) Result {
	steps := t.script.Value.Steps
	c, err := newConversation(ctx, b, t.script.Value, reached)
	if err != nil {
		return Result{Faults: []*resource.Error{t.blame(err)}}
	}
	for i, s := range steps {
		at := strconv.Itoa(i)
		var unmet mismatches
		var faults []*resource.Error
		err := c.perform(s)
		if err == nil && s.acts() && c.last.failure != "" && !expectsFailure(steps[i:]) {
			err = fmt.Errorf("the flow broke: %s", c.last.failure)
		}
		if err == nil && s.Expect != nil {
			unmet, err = c.check(*s.Expect)
		}
		if err != nil {
			faults = append(faults, t.blame(err, "steps", at))
		}
		for _, m := range unmet {
			faults = append(faults, t.blame(m, "steps", at, "expect"))
		}
		if faults != nil {
			return Result{Faults: faults, Story: c.last.story, Miss: c.miss(i, s, unmet)}
		}
	}
	return Result{}
}

func (c *conversation) miss(i int, s step, unmet mismatches) Miss {
	m := Miss{Step: i + 1}
	if slices.ContainsFunc(unmet, func(m misfit) bool { return m.field == "messages" }) {
		m.Expected, m.Got = *s.Expect.Messages, describeAll(c.last.messages)
	}
	for _, moment := range c.last.moments {
		for _, passed := range moment.Path {
			if passed.Flow == c.channel.Flow {
				m.Block = passed.Block
			}
		}
	}
	s.Expect, s.Tools, s.Model = nil, nil, nil
	m.Given = asJSON(s)
	return m
}

// expectsFailure looks at the first step, and at those that only add to what it expects.
func expectsFailure(steps []step) bool {
	for i, s := range steps {
		if i > 0 && s.acts() {
			break
		}
		if s.Expect != nil && s.Expect.Failure != "" {
			return true
		}
	}
	return false
}

func (t Test) blame(err error, path ...string) *resource.Error {
	if m, ok := errors.AsType[misfit](err); ok {
		path = append(path, m.field)
	}
	return t.fault(err.Error(), path...)
}
