package contacts

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Selection is the query of a route about many contacts.
type Selection struct {
	Filter  string `query:"filter" maxLength:"8000" doc:"A ContactFilter in JSON."`
	Segment string `query:"segment" doc:"A segment's id or name, in place of filter."`
	Search  string `query:"search" maxLength:"200" doc:"Takes the place of the filter's."`
}

// AsFilter gives the filter that it stands for, or the answer that refuses it.
func (s Selection) AsFilter(ctx context.Context, segmentOf func(context.Context, string) (store.Segment, error)) (filter store.ContactFilter, err error) {
	switch {
	case s.Filter != "" && s.Segment != "":
		return filter, huma.Error422UnprocessableEntity("give filter or segment, not both")
	case s.Segment != "":
		segment, err := segmentOf(ctx, s.Segment)
		if filter = segment.Filter; err != nil {
			return filter, err
		}
	case s.Filter != "":
		if filter, err = ParseFilter(s.Filter); err != nil {
			return filter, err
		}
	}
	if s.Search != "" {
		filter.Search = s.Search
	}
	return filter, nil
}

// ParseFilter reads a filter from a query, or gives the answer that refuses it. A misspelt condition must not select everybody.
func ParseFilter(text string) (filter store.ContactFilter, err error) {
	const maxDays = 36500
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&filter)
	for _, field := range filter.Fields {
		if !slices.Contains([]string{"is", "isNot", "filled", "empty"}, field.Test) {
			err = fmt.Errorf("a field's test must be is, isNot, filled or empty, not %.20q", field.Test)
		}
	}
	if min(filter.WroteWithinDays, filter.SilentForDays) < 0 || max(filter.WroteWithinDays, filter.SilentForDays) > maxDays {
		err = fmt.Errorf("days must be from 0 to %d", maxDays)
	}
	if err != nil {
		return filter, huma.Error422UnprocessableEntity("filter is not a ContactFilter: " + err.Error())
	}
	return filter, nil
}

// ListedContact is a contact in a list.
type ListedContact struct {
	ID        string         `json:"id"`
	Name      string         `json:"name"`
	Phone     string         `json:"phone,omitempty"`
	Fields    map[string]any `json:"fields,omitempty"`
	Tags      []string       `json:"tags,omitempty"`
	Consent   *Consent       `json:"consent,omitempty"`
	OptedOut  bool           `json:"optedOut"`
	CreatedAt time.Time      `json:"createdAt"`
}

type listQuery struct {
	rest.Paging
	Selection
}

func (h handlers) list(ctx context.Context, q *listQuery) (rest.Page[ListedContact], error) {
	filter, err := q.AsFilter(ctx, h.store.Segment)
	if err != nil {
		return rest.Page[ListedContact]{}, err
	}
	return rest.List(q.Paging, func(after string, limit int) ([]store.ListedContact, error) {
		return h.store.Contacts(ctx, store.ContactQuery{Filter: filter, AfterID: after, Limit: limit})
	}, func(c store.ListedContact) (ListedContact, string) {
		return ListedContact{c.ID, c.Name, c.Phone, c.Fields, c.Tags, consentOf(c.ConsentSource, c.ConsentAt), c.OptedOut, c.CreatedAt.UTC()}, c.ID
	})
}

// ContactCount is how many contacts are selected, as of now.
type ContactCount struct {
	Count int64 `json:"count"`
}

func (h handlers) count(ctx context.Context, q *Selection) (counted ContactCount, err error) {
	filter, err := q.AsFilter(ctx, h.store.Segment)
	if err == nil {
		counted.Count, err = h.store.CountContacts(ctx, store.ContactQuery{Filter: filter})
	}
	return counted, err
}

// ContactVocabulary is what a filter can name: up to 500 of each.
type ContactVocabulary struct {
	Tags   []string `json:"tags"`
	Fields []string `json:"fields"`
}

func (h handlers) vocabulary(ctx context.Context, _ *struct{}) (ContactVocabulary, error) {
	tags, fields, err := h.store.ContactVocabulary(ctx)
	return ContactVocabulary{append([]string{}, tags...), append([]string{}, fields...)}, err
}
