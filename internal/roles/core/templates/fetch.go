package templates

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/watemplate"
)

// maxPages is far above the 6,000 templates that an account can have.
const maxPages = 1000

// listed is a template as Meta lists it.
type listed struct {
	ID                               json.Number
	Name, Language, Status, Category string
	Components                       json.RawMessage
	RejectedReason                   string                 `json:"rejected_reason"`
	Quality                          struct{ Score string } `json:"quality_score"`
}

func templatesPath(channel *resource.Channel) string { return channel.WabaID + "/message_templates" }

// fetch reads every page of an account's templates, or of those with a name. It returns all of them, or an error.
func (t Templates) fetch(ctx context.Context, channel *resource.Channel, name string) (shelf, error) {
	query := url.Values{"limit": {"250"}, "fields": {"id,name,language,status,category,components,rejected_reason,quality_score"}}
	if name != "" {
		query.Set("name", name)
	}
	found := shelf{}
	for range maxPages {
		var page struct {
			Data   []listed
			Paging struct {
				Cursors struct{ After string }
				Next    string
			}
		}
		if err := t.Graph.Get(ctx, templatesPath(channel)+"?"+query.Encode(), channel.AccessToken.Reveal(), &page); err != nil {
			return nil, err
		}
		if page.Data == nil {
			return nil, errors.New("the answer from Meta has no list of templates")
		}
		for _, l := range page.Data {
			// Meta's filter also matches part of a name.
			if row := l.row(channel.WabaID, t.Now().Unix()); row.Status != store.TemplateDeleted && l.Name != "" && (name == "" || name == l.Name) {
				found[row.Key()] = row
			}
		}
		if page.Paging.Next == "" {
			return found, nil
		}
		// Only the cursor is taken from next, so that the token goes to no other host.
		after := page.Paging.Cursors.After
		if next, err := url.Parse(page.Paging.Next); err == nil {
			after = cmp.Or(next.Query().Get("after"), after)
		}
		if after == "" || after == query.Get("after") {
			break
		}
		query.Set("after", after)
	}
	return nil, errors.New("the pages of templates from Meta lead to no last one")
}

func (l listed) row(wabaID string, now int64) store.Template {
	return store.Template{
		WabaID: wabaID, Name: l.Name, Language: watemplate.Language(l.Language), ID: l.ID.String(), Status: statusOf(l.Status),
		Reason: reasonOf(l.RejectedReason), Category: l.Category, Quality: l.Quality.Score, Components: string(l.Components), SeenAt: now,
	}
}

// statusOf gives the status in which one of Meta's words leaves a template, or "" if it leaves it as it was.
func statusOf(word string) string {
	switch word {
	case "REINSTATED", "FLAGGED": // a flagged one is at risk, and still sends
		return "APPROVED"
	case "PENDING_DELETION":
		return store.TemplateDeleted
	case "LOCKED", "UNLOCKED": // about editing only
		return ""
	}
	return word
}

func reasonOf(word string) string {
	if word == "NONE" {
		return ""
	}
	return word
}
