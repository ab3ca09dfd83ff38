package rest

import (
	"encoding/base64"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
)

// Paging is the query of every list.
type Paging struct {
	Limit  int    `query:"limit" default:"50" minimum:"1" maximum:"500"`
	Cursor string `query:"cursor" doc:"The previous page's next."`
}

// Page is the answer of every list.
type Page[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"The cursor of the next page, or null on the last."`
}

// List builds a page. fetch gets the position after which to start, zero at
// first, and how many rows to read. present gives a row's item and its position.
func List[Row, Item, Position any](paging Paging, fetch func(after Position, limit int) ([]Row, error), present func(Row) (Item, Position)) (Page[Item], error) {
	var position Position
	if paging.Cursor != "" {
		raw, err := base64.RawURLEncoding.DecodeString(paging.Cursor)
		if err != nil || json.Unmarshal(raw, &position) != nil {
			return Page[Item]{}, huma.Error422UnprocessableEntity("cursor is not the next of a page of this list")
		}
	}
	// One more row shows whether there is a next page.
	rows, err := fetch(position, paging.Limit+1)
	if err != nil {
		return Page[Item]{}, err
	}
	page := Page[Item]{Items: make([]Item, min(len(rows), paging.Limit))}
	for i := range page.Items {
		page.Items[i], position = present(rows[i])
	}
	if len(rows) > paging.Limit {
		raw, err := json.Marshal(position)
		if err != nil {
			return Page[Item]{}, err
		}
		page.Next = new(base64.RawURLEncoding.EncodeToString(raw))
	}
	return page, nil
}
