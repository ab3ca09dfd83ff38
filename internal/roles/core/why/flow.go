package why

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func (s *story) turnsInLine(ctx context.Context, id string) []store.FlowTurn {
	turns, err := s.Store.TurnsInLine(ctx, s.chat.ID, id)
	s.found(err)
	return turns
}

// fromFlowTurn goes back to what set a turn off, if that is on record.
func (s *story) fromFlowTurn(ctx context.Context, turn store.FlowTurn) {
	if m, visible := s.message(ctx, turn.MessageID); visible {
		s.fromInbound(ctx, m)
	} else if turn.Kind == event.KindAgentSessionEnded {
		s.fromAgentEnd(ctx, turn.ID)
	}
	s.flowTurn(ctx, turn, false)
}

// flowTurn tells a turn run by run: the interpreter stops for each tool. A run
// takes no time to speak of, so its blocks all have the time at which it ended.
func (s *story) flowTurn(ctx context.Context, turn store.FlowTurn, revoked bool) {
	if !s.first(turn.ID) {
		return
	}
	replies := s.messages(ctx, store.MessageQuery{Origin: message.OriginOf(message.FromFlow, turn.ID)})
	if revoked {
		s.gap(gapRevoked)
		s.replies(ctx, replies)
		return
	}
	var trace flow.Trace
	_ = json.Unmarshal([]byte(turn.Trace), &trace) // it was a Trace when it was stored
	calls, err := s.Store.ToolRuns(ctx, s.chat.ID, turn.ID)
	s.found(err)

	heading := TimelineStep{Kind: kindFlow, Cause: turn.Kind, Opening: trace.Opening}
	if i := slices.IndexFunc(trace.Steps, func(step flow.Step) bool { return trace.Opening.By == "" || step.Exit != "expiry" }); i >= 0 {
		heading.Name, heading.Version = trace.Steps[i].Flow, trace.Steps[i].Version
	}
	var last *TimelineBlock
	for i, run := range runsOf(trace.Steps, len(calls)) {
		ended, said := turn.CreatedAt, replies
		if i < len(calls) {
			ended, said = calls[i].CreatedAt, saidBefore(calls[i], replies)
		}
		if replies = replies[len(said):]; len(said) > 0 {
			ended = said[0].CreatedAt
		}
		if heading.At = ended; i == 0 {
			s.add(heading)
		}
		for j, step := range run {
			last = s.block(ctx, step, ended, i < len(calls) && j == len(run)-1)
		}
		if i == len(calls) {
			s.conclusion(turn, trace, ended)
		}
		s.replies(ctx, said)
		if i < len(calls) {
			s.flowCall(calls[i])
		}
	}
	if turn.Error != "" || last != nil && last.Stop == flow.HandoffHuman {
		s.handoff(ctx, turn.ID)
	}
}

// runsOf cuts a turn's steps where it stopped for each of its calls, so it gives one run more than those.
// If the two records disagree, no place is made up: all the steps are in the last run.
func runsOf(steps []flow.Step, calls int) [][]flow.Step {
	runs := [][]flow.Step{nil}
	for i, step := range steps {
		if i > 0 && step.Resumed && steps[i-1].Exit == "" {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], step)
	}
	if len(runs) != calls+1 {
		return append(make([][]flow.Step, calls), steps)
	}
	return runs
}

// saidBefore takes the replies of the run that ended in a call. A run gives all of its replies one time.
func saidBefore(call store.ToolRun, replies []store.MessageView) []store.MessageView {
	if len(replies) == 0 {
		return nil
	}
	// What follows a call that took no time can be in the millisecond in which it began.
	at := replies[0].CreatedAt
	if at.After(call.CreatedAt) || at.Equal(call.CreatedAt) && call.DurationMS == 0 {
		return nil
	}
	if later := slices.IndexFunc(replies, func(m store.MessageView) bool { return !m.CreatedAt.Equal(at) }); later >= 0 {
		return replies[:later]
	}
	return replies
}

func (s *story) conclusion(turn store.FlowTurn, trace flow.Trace, at time.Time) {
	switch {
	case len(trace.Changed) == 0:
	case s.concealed:
		s.gap(gapRestricted)
	default:
		s.add(TimelineStep{Kind: kindVariables, At: at, Variables: trace.Changed})
	}
	if turn.Error != "" {
		s.add(TimelineStep{Kind: kindFrozen, At: at, Failed: true, Detail: s.unlessConcealed(turn.Error)})
	}
}

func (s *story) unlessConcealed(text string) string {
	if s.concealed {
		return ""
	}
	return text
}

// flowCall gives the details only to those who may read flows, and so their tools.
func (s *story) flowCall(run store.ToolRun) {
	step := TimelineStep{Kind: kindTool, At: run.CreatedAt, Name: run.Tool, DurationMS: run.DurationMS, Failed: run.Error != ""}
	if s.mayRead(store.RoleAdmin, "flows") {
		step.Detail, step.Call = run.Error, &TimelineCall{run.Method, run.URL, run.Request, run.Status, run.Response, run.Attempts}
	}
	s.add(step)
}
