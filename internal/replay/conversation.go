package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tape"
)

// A conversation runs on three tracks. The actual one has the versions that it
// ran on, and proves that the records are enough. The verdict is on the other two.
type conversation struct {
	visit store.Visit
	shelf *shelf
	env   flow.Env
	// published is the actual track itself, for as long as no older version is met.
	actual, published, draft *track
	// here is where a verdict would be given.
	here Case
}

func newConversation(visit store.Visit, s *shelf, drafts map[string]*flow.Flow) *conversation {
	c := &conversation{
		visit: visit, shelf: s, env: flow.Env{Library: s.Library, Channel: flow.Channel{Name: visit.Channel, Type: visit.ChannelType}},
		here: Case{ID: visit.ConversationID, ChatID: visit.ChatID, ContactName: visit.ContactName, ChannelType: visit.ChannelType, Turn: 1, At: visit.CreatedAt.UTC()},
	}
	c.actual = &track{find: func(t turn, name string, version int) (*flow.Flow, int, error) {
		return s.Flow(name, cmp.Or(version, t.versionOf(name)))
	}}
	c.published, c.draft = c.actual, c.trackOn(drafts)
	return c
}

// trackOn starts a track on the published flows, with drafts in place of some.
func (c *conversation) trackOn(drafts map[string]*flow.Flow) *track {
	return &track{buttons: map[string]message.Button{}, find: func(_ turn, name string, _ int) (*flow.Flow, int, error) {
		if draft := drafts[name]; draft != nil {
			return draft, 1, nil
		}
		latest, err := c.shelf.published(name)
		return latest.flow, latest.version, err
	}}
}

// judge gives nil if the drafts would do the same as the published flows, from the first turn until now.
func (c *conversation) judge(ctx context.Context, rows []store.TapedTurn, now time.Time) (*verdict, error) {
	turns, lost := readTurns(rows)
	if c.here.Older = slices.ContainsFunc(turns, c.isOlder); c.here.Older {
		c.published = c.trackOn(nil)
	}
	for i, t := range turns {
		v, err := c.passTime(ctx, t.at, &t)
		if v == nil && err == nil {
			c.moveTo(rows[i])
			v, err = c.take(t)
		}
		if err = cmp.Or(err, ctx.Err()); v != nil || err != nil {
			return c.place(v), err
		}
	}
	if lost != "" {
		if len(turns) < len(rows) && lost != Pruned {
			c.moveTo(rows[len(turns)])
		}
		return c.place(unknown(lost)), nil
	}
	v, err := c.passTime(ctx, now, nil)
	return c.place(v), err
}

// readTurns reads as many as are of use, and says why the next is not, if there is one.
func readTurns(rows []store.TapedTurn) (turns []turn, _ Reason) {
	if len(rows) == 0 {
		return nil, Pruned
	}
	for i, row := range rows {
		t, reason := readTurn(row)
		switch {
		case row.Number != i+1:
			return turns, Pruned
		case reason != "":
			return turns, reason
		case i == maxTurns:
			return turns, TooLong
		}
		turns = append(turns, t)
	}
	return turns, ""
}

func (c *conversation) isOlder(t turn) bool {
	return slices.ContainsFunc(t.steps, func(step flow.Step) bool {
		latest, _ := c.shelf.published(step.Flow) // running it reports the error
		return latest.version != step.Version
	})
}

func (c *conversation) moveTo(row store.TapedTurn) {
	c.here.Turn, c.here.At, c.here.MessageID = row.Number, row.CreatedAt.UTC(), cmp.Or(row.MessageID, c.here.MessageID)
}

func unknown(reason Reason) *verdict { return &verdict{Place: Place{Reason: reason}} }

// place says which conversation and turn a verdict is on.
func (c *conversation) place(v *verdict) *verdict {
	if v != nil {
		found := v.Case
		v.Case = c.here
		v.Cue, v.Before, v.Now, v.Went, v.Goes = found.Cue, found.Before, found.Now, found.Went, found.Goes
	}
	return v
}

// take plays a recorded turn on every track.
func (c *conversation) take(t turn) (*verdict, error) {
	if t.closes {
		for _, k := range []*track{c.actual, c.published, c.draft} {
			k.state, k.wakeAt = nil, time.Time{}
		}
		return nil, nil
	}
	if t.Contact != nil {
		c.env.Contact = flow.Contact(*t.Contact)
	}
	var answers []answer
	due := c.actual.wakeAt
	actual, err := c.actual.take(t, c.env, func(call Deed, run int) *tape.Answer {
		if run >= len(t.Runs) {
			return nil
		}
		answers = append(answers, answer{call, t.Runs[run].Answer})
		return t.Runs[run].Answer
	})
	if err != nil {
		return nil, err
	}
	if !faithful(actual, t) {
		return unknown(Irreproducible), nil
	}
	follow := func(k *track) (outcome, error) {
		if k == c.actual {
			return actual, nil
		}
		// One whose timer is set for another time does not hear this one.
		if t.event.Timer && !k.wakeAt.Equal(due) {
			return outcome{}, nil
		}
		o, err := k.take(t, c.env, once(answers))
		k.match(actual.buttons, o.buttons)
		return o, err
	}
	before, v, err := c.contrast(t, follow)
	switch {
	case v != nil || err != nil:
	case actual.lost.Reason != "":
		v = &verdict{Place: actual.lost}
	case c.published != c.actual && !c.abreast(actual, before):
		v = unknown(Outdated)
	}
	return v, err
}

// contrast plays a turn on the published flows and on the drafts.
func (c *conversation) contrast(t turn, play func(*track) (outcome, error)) (before outcome, v *verdict, err error) {
	if before, err = play(c.published); err != nil {
		return before, nil, err
	}
	now, err := play(c.draft)
	if err != nil {
		return before, nil, err
	}
	switch v = compare(before, now); {
	case v == nil:
	case v.Reason == "":
		v.Cue = t.cue()
	case before.lost == v.Place && c.published != c.actual && (v.Reason == NewCall || v.Reason == UnknownProfile || v.Reason == UnknownQueue):
		v = unknown(Outdated) // it is the published version that asks for more, and no draft's doing
	}
	return before, v, nil
}

// faithful reports whether the versions that a turn ran on have done what they did then.
func faithful(o outcome, t turn) bool {
	switch o.lost.Reason {
	case "", Sensitive, CutAnswer:
	default:
		return false
	}
	return (o.lost.Reason != "" || len(o.sums) == len(t.Runs)) && len(o.sums) <= len(t.Runs) &&
		slices.EqualFunc(o.sums, t.Runs[:len(o.sums)], func(sum uint32, run tape.Run) bool { return sum == run.Sum })
}

// once gives each recorded answer to the first call that is the same as its own.
func once(answers []answer) func(Deed, int) *tape.Answer {
	left := slices.Clone(answers)
	return func(call Deed, _ int) *tape.Answer {
		i := slices.IndexFunc(left, func(a answer) bool { return a.call.same(call) })
		if i < 0 {
			return nil
		}
		found := left[i].Answer
		left = slices.Delete(left, i, i+1)
		return found
	}
}

// abreast reports whether what the customer did next still answers the published version:
// it waits in the block where they were, or has just done the same.
func (c *conversation) abreast(actual, published outcome) bool {
	if slices.EqualFunc(actual.deeds, published.deeds, Deed.same) {
		return true
	}
	where := func(k *track) (at [3]string) {
		if k.state != nil && len(k.state.Stack) > 0 {
			top := k.state.Stack[len(k.state.Stack)-1]
			at = [3]string{top.Flow, top.Block, k.state.Waiting}
		}
		return at
	}
	return where(c.actual) == where(c.published)
}

// passTime fires the timers that the actual session did not have, up to the next turn, or up to now after the last.
func (c *conversation) passTime(ctx context.Context, until time.Time, next *turn) (*verdict, error) {
	due := c.actual.wakeAt
	if !due.IsZero() && due.Before(until) {
		until = due
	}
	for n := 0; ctx.Err() == nil; n++ {
		var at time.Time
		for _, k := range []*track{c.published, c.draft} {
			if w := k.wakeAt; !w.IsZero() && !w.Equal(due) && !w.After(until) && (at.IsZero() || w.Before(at)) {
				at = w
			}
		}
		if at.IsZero() {
			return nil, nil
		}
		if c.wasAway(next) {
			return unknown(UnknownSilence), nil
		} else if n == maxTurns {
			return unknown(TooLong), nil
		}
		t := turn{id: fmt.Sprint(c.here.ID, "/", c.here.Turn, "/", n), at: at, event: flow.Event{Timer: true}}
		before, v, err := c.contrast(t, func(k *track) (outcome, error) {
			if !k.wakeAt.Equal(at) {
				return outcome{}, nil
			}
			return k.take(t, c.env, once(nil))
		})
		if v == nil && err == nil && next != nil && !c.abreast(outcome{}, before) {
			v = unknown(Outdated)
		}
		if v != nil || err != nil {
			c.here.At = at.UTC()
			return v, err
		}
	}
	return nil, ctx.Err()
}

// wasAway reports whether somebody else had the customer for a part of the wait, during which no timer acts.
func (c *conversation) wasAway(next *turn) bool {
	if next == nil {
		return c.visit.LastInboundAt.After(c.here.At)
	}
	return next.event.Returned != nil
}
