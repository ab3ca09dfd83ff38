package flow

type handoff Handoff

func (c *compiler) handoff(at path, d Block) handoff {
	switch {
	case d.Type != "" && d.Type != HandoffHuman && d.Type != HandoffAgent:
		c.reportf(at.field("type"), "there are no %q blocks: a type is %s or %s, and an ordinary block has none", d.Type, HandoffHuman, HandoffAgent)
	case d.Queue != "" && d.Type != HandoffHuman:
		c.reportf(at.field("queue"), "only a block of type %s has a queue", HandoffHuman)
	case d.Agent != "" && d.Type != HandoffAgent:
		c.reportf(at.field("agent"), "only a block of type %s has an agent", HandoffAgent)
	case d.Type == HandoffAgent && isBlank(d.Agent):
		c.reportf(at.field("agent"), "the name of an agent is required")
	}
	return handoff{Kind: d.Type, To: d.Queue + d.Agent}
}

func (h handoff) begin(r *runner) error {
	r.state.Question = nil
	r.turn.Handoff = new(Handoff(h))
	r.wait(h.Kind, 0)
	return nil
}

func (s *State) handedOff() bool { return s.Waiting == HandoffHuman || s.Waiting == HandoffAgent }

func (r *runner) onReturned(e Returned) error {
	if !r.state.handedOff() || e.From != "" && e.From != r.state.Waiting {
		return nil
	}
	r.noteStep(true)
	r.noteActivity()
	r.leave()
	return r.hear(heard{Type: "returned"}, Values{"outcome": e.Outcome, "tags": e.Tags, "values": e.Values})
}
