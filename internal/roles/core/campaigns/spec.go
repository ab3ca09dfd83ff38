package campaigns

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/flowai/flowai/internal/store"
)

const (
	defaultZone    = "America/Sao_Paulo"
	defaultReserve = 10
)

// CampaignSpec is what a campaign sends, and by what rules.
type CampaignSpec struct {
	Template       string             `json:"template" minLength:"1" maxLength:"512"`
	Language       string             `json:"language" minLength:"1" maxLength:"20"`
	Parameters     CampaignParameters `json:"parameters,omitzero" required:"false"`
	DefaultRegion  string             `json:"defaultRegion,omitempty" pattern:"^[A-Za-z]{2}$" doc:"The country of phones without a country code. Default: BR."`
	RequireConsent bool               `json:"requireConsent,omitempty" doc:"Skips those with no consent on record."`
	Flow           string             `json:"flow,omitempty" doc:"Opens for a recipient who writes within 3 days."`
	Timezone       string             `json:"timezone,omitempty" doc:"Of startAt, quietHours and expressions. Default: America/Sao_Paulo."`
	StartAt        string             `json:"startAt,omitempty" doc:"Like 2027-03-01T09:00, in timezone, or in RFC 3339. Without it, starting sends at once."`
	QuietHours     *QuietHours        `json:"quietHours,omitempty"`
	ReservePercent *int               `json:"reservePercent,omitempty" minimum:"0" maximum:"90" doc:"The part of the 24-hour tier that is left for notices. Default: 10."`
}

// CampaignParameters are texts with expressions in {{ }}, over row and contact.
type CampaignParameters struct {
	Header      []string `json:"header,omitempty" maxItems:"1"`
	HeaderMedia string   `json:"headerMedia,omitempty" doc:"The public URL of the header's image, video or document."`
	Body        []string `json:"body,omitempty" maxItems:"100" doc:"By number or, if the variables have names, in the order in which they first appear."`
	Buttons     []string `json:"buttons,omitempty" maxItems:"10" doc:"By position: the end of a link, a quick reply's payload, or empty."`
}

// QuietHours are when nothing is sent, every day. They may span midnight.
type QuietHours struct {
	From string `json:"from" pattern:"^([01][0-9]|2[0-3]):[0-5][0-9]$" patternDescription:"a time like 21:00"`
	To   string `json:"to" pattern:"^([01][0-9]|2[0-3]):[0-5][0-9]$" patternDescription:"a time like 08:00"`
}

func specOf(c store.Campaign) (spec CampaignSpec) {
	_ = json.Unmarshal([]byte(c.Spec), &spec) // we wrote it
	return spec
}

func (s CampaignSpec) reserve() int { return *cmp.Or(s.ReservePercent, new(defaultReserve)) }

// zone is UTC for a name that compiling the parameters refuses.
func (s CampaignSpec) zone() *time.Location {
	zone, _ := time.LoadLocation(cmp.Or(s.Timezone, defaultZone))
	return cmp.Or(zone, time.UTC)
}

// startTime is zero if there is no schedule.
func (s CampaignSpec) startTime() (time.Time, error) {
	if s.StartAt == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if at, err := time.ParseInLocation(layout, s.StartAt, s.zone()); err == nil {
			return at, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time like 2027-03-01T09:00", s.StartAt)
}

// quiet gives the quiet hours that have begun, or else the next. Both times are zero if there are none.
func (s CampaignSpec) quiet(now time.Time) (from, to time.Time) {
	if s.QuietHours == nil {
		return from, to
	}
	now = now.In(s.zone())
	on := func(day int, clock string) time.Time {
		at, _ := time.Parse("15:04", clock) // the API has checked it
		return time.Date(now.Year(), now.Month(), now.Day()+day, at.Hour(), at.Minute(), 0, 0, now.Location())
	}
	for day := -1; !to.After(now); day++ {
		if from, to = on(day, s.QuietHours.From), on(day, s.QuietHours.To); to.Before(from) {
			to = on(day+1, s.QuietHours.To)
		}
	}
	return from, to
}
