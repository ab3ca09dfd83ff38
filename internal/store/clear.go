package store

import (
	"context"
	"fmt"
)

// clearChunk keeps each write short, so that it holds up no conversation.
const clearChunk = 500

// clear deletes or scrubs the rows of a holding's table that meet a condition.
// It looks for them as a reader, since that can mean reading the whole table.
func (s *Store) clear(ctx context.Context, h holding, where string, args ...any) error {
	change := "DELETE FROM " + h.table
	if h.scrub != "" {
		change = "UPDATE " + h.table + " SET " + h.scrub
	}
	chunk := fmt.Sprintf(" FROM %s WHERE %s LIMIT %d", h.table, where, clearChunk)
	look := "SELECT id" + chunk
	if h.key != "" {
		look = "SELECT ''" + chunk
	}
	for {
		var found []string
		if err := s.reads.WithContext(ctx).Raw(look, args...).Scan(&found).Error; err != nil || len(found) == 0 {
			return classify(err)
		}
		pick, picks := "id IN ?", []any{found}
		if h.key != "" {
			pick, picks = "("+h.key+") IN (SELECT "+h.key+chunk+")", args
		}
		if err := s.writes.WithContext(ctx).Exec(change+" WHERE "+pick, picks...).Error; err != nil || len(found) < clearChunk {
			return classify(err)
		}
	}
}
