package why

import (
	"context"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// The authors that are no kind of [message.Origin].
const (
	byPerson = "person"
	// byOutsider is a person in the provider's own app, or a program with a key.
	byOutsider = "outside"
	byCampaign = "campaign"
	byNotice   = "notice"
)

func (s *story) fromOutbound(ctx context.Context, m store.MessageView) {
	switch kind, id := m.Origin.Parts(); kind {
	case message.FromFlow:
		for _, turn := range s.turnsInLine(ctx, id) {
			if turn.ID == id {
				s.fromFlowTurn(ctx, turn)
			}
		}
	case message.FromAgent:
		if burst, found := s.burstAfter(ctx, id, func(b store.AgentBurst) bool { return b.ID == id }); found {
			s.fromBurst(ctx, burst)
		}
	case message.FromWish:
		if wish, visible := s.message(ctx, id); visible {
			s.inbound(ctx, wish)
		}
	default:
		s.author(ctx, m)
	}
	if len(s.steps) == 0 {
		s.missingTurn(m.CreatedAt)
	}
	s.replies(ctx, []store.MessageView{m})
}

// author tells who made a message that no turn did.
func (s *story) author(ctx context.Context, m store.MessageView) {
	kind, id := m.Origin.Parts()
	step := TimelineStep{Kind: kindAuthor, At: m.CreatedAt, Cause: kind}
	noticeID, _, isNotice := store.ParseNoticeMark(m.ID)
	campaignID, _, isCampaign := store.RecipientOf(m.ID)
	switch {
	case m.Author == message.AuthorHuman && m.UserID != "":
		step.Cause, step.Name = byPerson, m.UserName
	case m.Author == message.AuthorHuman:
		step.Cause = byOutsider
	case isNotice:
		if step.Cause = byNotice; s.mayRead(store.RoleSupervisor, "notices") {
			if notice, err := s.Store.Notice(ctx, noticeID); s.found(err) {
				step.Name, step.Detail = notice.Template.Name, notice.Reference
			}
		}
	case isCampaign:
		step.Cause = byCampaign
		step.Ref, step.Name = s.campaign(ctx, campaignID)
	case kind == message.FromCampaignTest:
		step.Ref, step.Name = s.campaign(ctx, id)
	case kind == message.FromQueue:
		step.Name = m.Queue
	case kind != message.FromComment:
		step = TimelineStep{Kind: kindGap, Cause: gapOrigin}
	case s.mayRead(store.RoleAdmin, "comment-activations"):
		if activation, err := s.Store.ActivationBehind(ctx, m.Message); s.found(err) {
			step.Name, step.Detail = activation.Rule, activation.Text
		}
	}
	s.add(step)
}

func (s *story) campaign(ctx context.Context, id string) (ref, name string) {
	if !s.mayRead(store.RoleSupervisor, "campaigns") {
		return "", ""
	}
	campaign, err := s.Store.Campaign(ctx, id)
	s.found(err)
	return campaign.ID, campaign.Name
}
