package store

import (
	"context"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/resource"
)

// Import stores new resources and the drafts of new flows, all or none. If a
// name is taken, it fails with ErrStaleResource or ErrStaleDraft.
func (s *Store) Import(ctx context.Context, documents []resource.Document, drafts []FlowDraft) error {
	return s.changeResources(ctx, func(tx *gorm.DB, current map[resource.Ref]Stored, all []resource.Resource) error {
		resolved, err := resource.Resolve(documents, all)
		if err != nil {
			return err
		}
		for _, r := range resolved {
			if _, taken := current[r.Ref()]; taken {
				return ErrStaleResource
			}
			if _, err := s.put(tx, r, Stored{}); err != nil {
				return err
			}
		}
		for _, draft := range drafts {
			if _, taken := current[resource.Ref{Kind: resource.KindFlow, Name: draft.Name}]; taken {
				return ErrStaleResource
			}
			if _, err := s.saveDraft(tx, draft); err != nil {
				return err
			}
		}
		return nil
	})
}
