package campaigns

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

// letterFor fills a plan's form for one recipient, and makes no contact of them. What Meta would refuse is an obstacle.
func (cs *Campaigns) letterFor(ctx context.Context, p plan, r store.Recipient) (letter, error) {
	contact, err := cs.Store.ContactByPhone(ctx, r.Phone)
	if err != nil {
		return letter{}, err
	}
	profile, err := cs.Store.Profile(ctx, contact.ID)
	if err != nil {
		return letter{}, err
	}
	row := rowOf(r)
	if contact.Name = cmp.Or(contact.Name, nameIn(row)); r.Phone != "" {
		contact.Phone = "+" + r.Phone
	}
	filled, err := p.form.fill(row, cs.env(ctx, p, contact, func() (flow.Profile, error) { return profile, nil }))
	if err != nil {
		err = obstacle{cause: "campaign-parameters", reason: fmt.Sprintf("%v; the columns are %q", err, p.Columns)}
	}
	return filled, err
}

// firstLetter is that of the first recipient, or of nobody if there is none yet.
func (cs *Campaigns) firstLetter(ctx context.Context, p plan) (letter, error) {
	first, err := cs.Store.Recipients(ctx, p.Campaign, store.RecipientQuery{Limit: 1})
	if err != nil {
		return letter{}, err
	}
	return cs.letterFor(ctx, p, append(first, store.Recipient{})[0])
}

// CampaignPreview is the first recipient's message.
type CampaignPreview struct {
	Values  message.Template `json:"values"`
	Text    string           `json:"text"`
	Problem string           `json:"problem,omitempty" doc:"Why this recipient would be skipped."`
}

type previewRequest struct {
	Identified
	Body CampaignSettings
}

func (cs *Campaigns) preview(ctx context.Context, r *previewRequest) (CampaignPreview, error) {
	c, err := cs.Store.Campaign(ctx, r.ID)
	if err != nil {
		return CampaignPreview{}, err
	}
	c.Channel, c.Spec = r.Body.Channel, r.Body.campaign().Spec
	p, err := cs.plan(ctx, c)
	if err != nil {
		return CampaignPreview{}, answer(err)
	}
	filled, err := cs.firstLetter(ctx, p)
	preview := CampaignPreview{Values: filled.values, Text: filled.text}
	if o, isObstacle := errors.AsType[obstacle](err); isObstacle {
		preview.Problem, err = o.reason, nil
	}
	return preview, err
}

type testRequest struct {
	Identified
	Body struct {
		Phone string `json:"phone" maxLength:"40" doc:"In any spelling, like those of the list."`
	}
}

// CampaignTest names a test message, whose fate is among its chat's messages.
type CampaignTest struct {
	ChatID    string `json:"chatId"`
	MessageID string `json:"messageId"`
}

func (cs *Campaigns) test(ctx context.Context, r *testRequest) (CampaignTest, error) {
	c, err := cs.Store.Campaign(ctx, r.ID)
	if err != nil {
		return CampaignTest{}, err
	}
	p, err := cs.sendable(ctx, c)
	if err != nil {
		return CampaignTest{}, answer(err)
	}
	phone, _ := sheet.ReadPhone(r.Body.Phone, p.spec.DefaultRegion) // the region was checked when saved
	if phone == "" {
		return CampaignTest{}, rest.Refuse(http.StatusUnprocessableEntity, "campaign-phone", "this is not one phone number with its area code")
	}
	filled, err := cs.firstLetter(ctx, p)
	if err != nil {
		return CampaignTest{}, answer(err)
	}
	found, err := cs.Store.Destinations(ctx, c.ID, []store.Sender{p.sender(phone, "")})
	if err != nil {
		return CampaignTest{}, err
	}
	sent := p.address(ids.New(cs.Now()), found[0], filled, cs.Now())
	sent.Message.Origin = message.OriginOf(message.FromCampaignTest, p.ID)
	// It goes as a live message does, even in quiet hours.
	sent.Message.CampaignID, sent.Message.ExpiresAt = "", cs.Now().Add(messageLife)
	if p.spec.Flow != "" {
		if err := cs.Store.PromiseStart(ctx, found[0].ID, p.promise(), cs.Now().Add(replyPeriod)); err != nil {
			return CampaignTest{}, err
		}
	}
	return CampaignTest{found[0].ID, sent.ID}, cs.emit(ctx, sent.ID, []envelope{sent})
}
