package store

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// Why a resource is not changed or deleted.
var (
	ErrStaleResource = errors.New("it has changed since that version")
	ErrOpenTickets   = errors.New("it has open tickets")
	ErrGuardsHistory = errors.New("it is restricted, and deleting it would let others read what was said in it")
	ErrFlowsStay     = errors.New("a flow cannot be deleted, as conversations may still be in it")
)

// InUseError refuses to delete a resource that others need.
type InUseError struct{ By []resource.Ref }

func (*InUseError) Error() string { return "other resources use it" }

// ResourcesOfKind lists resources by name, after the given one.
func (s *Store) ResourcesOfKind(ctx context.Context, kind, afterName string, limit int) ([]Stored, error) {
	return s.resources(s.reads.WithContext(ctx).Where("kind = ? AND name > ?", kind, message.Clean(afterName)).Limit(limit))
}

// Resource returns one resource.
func (s *Store) Resource(ctx context.Context, ref resource.Ref) (Stored, error) {
	found, err := s.resources(s.reads.WithContext(ctx).Where("kind = ? AND name = ?", ref.Kind, message.Clean(ref.Name)))
	switch {
	case err != nil:
		return Stored{}, err
	case len(found) == 0:
		return Stored{}, ErrNotFound
	}
	return found[0], nil
}

// PutResource is Apply for one document. Unless replaces is nil, that must be the stored version, or 0 if there is none.
func (s *Store) PutResource(ctx context.Context, document resource.Document, replaces *int) (stored Stored, err error) {
	err = s.changeResources(ctx, func(tx *gorm.DB, current map[resource.Ref]Stored, all []resource.Resource) error {
		old := current[document.Resource.Ref()]
		if replaces != nil && *replaces != old.Version {
			return ErrStaleResource
		}
		resolved, err := resource.Resolve([]resource.Document{document}, all)
		if err != nil {
			return err
		}
		change, err := s.put(tx, resolved[0], old)
		stored = Stored{resolved[0], change.Version}
		return err
	})
	return stored, err
}

// DeleteResource deletes a resource that nothing needs any more, and returns it.
func (s *Store) DeleteResource(ctx context.Context, ref resource.Ref) (old Stored, err error) {
	err = s.changeResources(ctx, func(tx *gorm.DB, current map[resource.Ref]Stored, all []resource.Resource) error {
		switch old = current[ref]; {
		case old.Resource == nil:
			return ErrNotFound
		case ref.Kind == resource.KindFlow:
			return ErrFlowsStay
		}
		if by := resource.Dependents(ref, all); len(by) > 0 {
			return &InUseError{by}
		}
		if err := s.checkDeskNeeds(tx, old.Resource); err != nil {
			return err
		}
		return tx.Exec("DELETE FROM resources WHERE kind = ? AND name = ?", ref.Kind, ref.Name).Error
	})
	return old, err
}

// checkDeskNeeds refuses to let go of a queue or a channel that tickets depend on.
func (s *Store) checkDeskNeeds(tx *gorm.DB, r resource.Resource) error {
	ref := r.Ref()
	column, concerned := map[string]string{resource.KindQueue: "tickets.queue", resource.KindChannel: "chats.channel"}[ref.Kind]
	if !concerned {
		return nil
	}
	d := &Desk{store: s, tx: tx}
	if s.postgres() {
		d.exec("SELECT pg_advisory_xact_lock(?)", int64(deskLock))
	}
	finds := func(rows string) bool { return first[int](d, "SELECT 1 FROM "+rows+" LIMIT 1", ref.Name) != nil }
	if finds("tickets JOIN chats ON chats.id = tickets.chat_id WHERE tickets.status <> 'closed' AND " + column + " = ?") {
		return ErrOpenTickets
	}
	// What is hidden is hidden by the queue's name. A ticket that has moved on left events behind.
	if queue, is := r.(*resource.Queue); is && queue.Restricted && (finds("tickets WHERE queue = ?") || finds("ticket_events WHERE queue = ?")) {
		return ErrGuardsHistory
	}
	return d.err
}
