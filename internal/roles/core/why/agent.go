package why

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// clockSlack is how far behind another process's clock is allowed to be.
const clockSlack = time.Minute

// burstAfter finds an agent's turn among those that began since an id's line did.
func (s *story) burstAfter(ctx context.Context, id string, matches func(store.AgentBurst) bool) (burst store.AgentBurst, found bool) {
	bursts, err := s.Store.AgentBursts(ctx, s.chat.ID, ids.Time(id).Add(-clockSlack))
	if i := slices.IndexFunc(bursts, matches); s.found(err) && i >= 0 {
		return bursts[i], true
	}
	return burst, false
}

func (s *story) burstWith(ctx context.Context, m store.MessageView) (store.AgentBurst, bool) {
	return s.burstAfter(ctx, m.ID, func(b store.AgentBurst) bool { return slices.Contains(b.MessageIDs, m.ID) })
}

func givesBack(outcome string) bool {
	return outcome == event.TurnEnded || outcome == event.TurnFellBack
}

// fromAgentEnd goes back from a flow's turn to the agent's that gave it the conversation.
func (s *story) fromAgentEnd(ctx context.Context, turnID string) {
	if burst, found := s.burstAfter(ctx, turnID, func(b store.AgentBurst) bool { return ids.Line(b.ID) == ids.Line(turnID) && givesBack(b.Outcome) }); found {
		s.fromBurst(ctx, burst)
	}
}

// fromBurst tells of some messages, of the turn that answered them, and of where the conversation went.
func (s *story) fromBurst(ctx context.Context, burst store.AgentBurst) {
	if !s.first(burst.ID) {
		return
	}
	for _, id := range burst.MessageIDs {
		if m, visible := s.message(ctx, id); visible {
			s.inbound(ctx, m)
		}
	}
	// A prompt can hold anything that was said, so the debugger hides all of such a chat's turns.
	if s.concealed {
		s.gap(gapRestricted)
	} else if turn, err := s.Store.AgentTurn(ctx, store.Sight{}, burst.ID); s.found(err) {
		s.agentTurn(turn)
	}
	s.replies(ctx, s.messages(ctx, store.MessageQuery{Origin: message.OriginOf(message.FromAgent, burst.ID)}))

	if burst.Outcome == event.TurnOutdated {
		follows := func(b store.AgentBurst) bool {
			return b.TicketID == burst.TicketID && b.CreatedAt.After(burst.CreatedAt)
		}
		if next, found := s.burstAfter(ctx, burst.ID, follows); found {
			s.fromBurst(ctx, next)
		}
	}
	for _, turn := range s.turnsInLine(ctx, burst.ID) {
		if givesBack(burst.Outcome) && turn.Kind == event.KindAgentSessionEnded {
			s.flowTurn(ctx, turn, false)
		}
	}
	if burst.Outcome == event.TurnHandedOver || burst.Outcome == event.TurnFellBack {
		s.handoff(ctx, burst.ID)
	}
}

func (s *story) agentTurn(turn store.AgentTurn) {
	detailed := s.mayRead(store.RoleSupervisor, "agent-turns")
	begin := TimelineStep{Kind: kindAgent, At: turn.CreatedAt, Name: turn.Agent}
	end := TimelineStep{Kind: kindAgentEnd, Name: turn.Agent, Cause: turn.Outcome, Failed: turn.Outcome == event.TurnFellBack}
	if detailed {
		begin.Ref, end.Detail = turn.ID, turn.Reason
	}
	var detail agentloop.Detail
	erased := json.Unmarshal([]byte(turn.Detail), &detail) != nil
	if len(detail.Steps) > 0 {
		begin.Name = detail.Steps[0].Agent
	}
	if s.add(begin); erased {
		s.gap(gapRevoked)
	}
	for _, done := range detail.Steps {
		// The three kinds have the same names here.
		step := TimelineStep{Kind: done.Kind, At: done.At, Name: done.Name, DurationMS: done.DurationMS, Failed: done.Error != "" && done.Kind != kindNote}
		if !done.At.IsZero() {
			end.At = done.At.Add(time.Duration(done.DurationMS) * time.Millisecond)
		}
		e := done.Execution
		if step.Failed = step.Failed || e != nil && e.Error != ""; detailed {
			step.Detail = done.Error
		} else if done.Kind == kindNote {
			continue
		}
		switch {
		case detailed && done.Kind == kindModel:
			step.Name = done.Model
		case detailed && e != nil:
			step.Call = &TimelineCall{e.Method, e.URL, e.Request, e.Status, e.Response, e.Attempts}
		}
		s.add(step)
	}
	s.add(end)
}
