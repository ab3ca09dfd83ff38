package campaigns

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

// Identified is the path of one campaign.
type Identified struct {
	ID string `path:"id"`
}

func (cs *Campaigns) list(ctx context.Context, paging *rest.Paging) (rest.Page[Campaign], error) {
	var replies map[string]int64
	return rest.List(*paging, func(before string, limit int) ([]store.Campaign, error) {
		campaigns, err := cs.Store.Campaigns(ctx, before, limit)
		if err != nil || len(campaigns) == 0 {
			return nil, err
		}
		ids := make([]string, len(campaigns))
		for i, c := range campaigns {
			ids[i] = c.ID
		}
		replies, err = cs.Store.Replies(ctx, ids...)
		return campaigns, err
	}, func(c store.Campaign) (Campaign, string) { return present(c, replies[c.ID]), c.ID })
}

// flows is for a supervisor, who may not read the flows themselves.
func (cs *Campaigns) flows(context.Context, *struct{}) (rest.Page[string], error) {
	return rest.Page[string]{Items: append([]string{}, cs.Catalog.Names(resource.KindFlow)...)}, nil
}

func (cs *Campaigns) get(ctx context.Context, r *Identified) (Campaign, error) {
	c, err := cs.Store.Campaign(ctx, r.ID)
	return cs.show(ctx, c, err)
}

func (s CampaignSettings) campaign() store.Campaign {
	spec, _ := json.Marshal(s.CampaignSpec) // only text and numbers
	return store.Campaign{Name: strings.TrimSpace(s.Name), Channel: s.Channel, Spec: string(spec)}
}

func (cs *Campaigns) check(ctx context.Context, s CampaignSettings) error {
	invalid := func(field, fault string) error {
		return rest.Invalid(field+": "+fault, rest.Fault([]string{field}, fault))
	}
	if _, err := s.startTime(); err != nil {
		return invalid("startAt", err.Error())
	}
	if _, err := sheet.ReadPhone("", s.DefaultRegion); err != nil {
		return invalid("defaultRegion", err.Error())
	}
	switch {
	case strings.TrimSpace(s.Name) == "":
		return invalid("name", "it is blank")
	case s.QuietHours != nil && s.QuietHours.From == s.QuietHours.To:
		return invalid("quietHours", "from and to must differ")
	}
	_, err := cs.plan(ctx, s.campaign())
	return answer(err)
}

type createRequest struct{ Body CampaignSettings }

func (cs *Campaigns) create(ctx context.Context, r *createRequest) (Campaign, error) {
	if err := cs.check(ctx, r.Body); err != nil {
		return Campaign{}, err
	}
	c := r.Body.campaign()
	c.CreatedBy = cmp.Or(rest.CallerOf(ctx).Name, rest.CallerOf(ctx).Actor())
	c, err := cs.Store.CreateCampaign(ctx, c)
	rest.ExchangeOf(ctx).Target = "/campaigns/" + c.ID
	return cs.show(ctx, c, err)
}

type replaceRequest struct {
	Identified
	Body CampaignSettings
}

func (cs *Campaigns) replace(ctx context.Context, r *replaceRequest) (Campaign, error) {
	if err := cs.check(ctx, r.Body); err != nil {
		return Campaign{}, err
	}
	wanted := r.Body.campaign()
	c, err := cs.Store.ChangeCampaign(ctx, r.ID, func(c *store.Campaign) error {
		switch {
		case c.Status != store.CampaignDraft && c.Status != store.CampaignPaused:
			return wrongStatus(*c, "changed")
		case c.Status == store.CampaignPaused && c.Channel != wanted.Channel:
			return wrongStatus(*c, "moved to another channel")
		}
		c.Name, c.Channel, c.Spec = wanted.Name, wanted.Channel, wanted.Spec
		return nil
	})
	return cs.show(ctx, c, err)
}

func (cs *Campaigns) remove(ctx context.Context, r *Identified) error {
	c, err := cs.Store.Campaign(ctx, r.ID)
	if err != nil {
		return err
	}
	if c.Status != store.CampaignDraft {
		return wrongStatus(c, "deleted")
	}
	if err := cs.clear(ctx, r); err != nil {
		return err
	}
	deleted, err := cs.Store.DeleteCampaign(ctx, c.ID)
	if err == nil && !deleted {
		err = answer(store.ErrImporting)
	}
	return err
}

func wrongStatus(c store.Campaign, action string) error {
	return rest.Refuse(http.StatusConflict, "campaign-status", fmt.Sprintf("a %s campaign cannot be %s", c.Status, action))
}
