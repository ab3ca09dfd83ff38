package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// Why a test is not saved.
var (
	ErrTestNameTaken = errors.New("the flow already has a test with that name")
	ErrTooManyTests  = errors.New("the flow has all the tests that it may")
)

// FlowTest is a made-up conversation that is kept with a flow.
type FlowTest struct {
	ID, Flow, Name string
	// Source is the test's YAML.
	Source    string
	CreatedAt time.Time
}

// FlowTests lists a flow's tests, oldest first, after the one with the given id.
func (s *Store) FlowTests(ctx context.Context, flow, afterID string, limit int) (tests []FlowTest, err error) {
	err = s.reads.WithContext(ctx).Where("flow = ? AND id > ?", flow, message.Clean(afterID)).Order("id").Limit(limit).Find(&tests).Error
	return tests, classify(err)
}

// SaveFlowTest adds a test to a flow that has fewer than limit. It may replace the one with its name.
func (s *Store) SaveFlowTest(ctx context.Context, test FlowTest, replace bool, limit int) error {
	name := message.Clean(test.Name)
	return classify(s.writes.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if replace {
			if err := tx.Exec("DELETE FROM flow_tests WHERE flow = ? AND name = ?", test.Flow, name).Error; err != nil {
				return err
			}
		}
		var held int64
		if err := tx.Raw("SELECT count(*) FROM flow_tests WHERE flow = ?", test.Flow).Scan(&held).Error; err != nil {
			return err
		} else if held >= int64(limit) {
			return ErrTooManyTests
		}
		added := tx.Exec("INSERT INTO flow_tests (id, flow, name, source, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
			test.ID, test.Flow, name, test.Source, test.CreatedAt.UTC())
		if added.Error == nil && added.RowsAffected == 0 {
			return ErrTestNameTaken
		}
		return added.Error
	}))
}

// DeleteFlowTest deletes one of a flow's tests.
func (s *Store) DeleteFlowTest(ctx context.Context, flow, id string) error {
	deleted := s.writes.WithContext(ctx).Exec("DELETE FROM flow_tests WHERE flow = ? AND id = ?", flow, message.Clean(id))
	if deleted.Error == nil && deleted.RowsAffected == 0 {
		return ErrNotFound
	}
	return classify(deleted.Error)
}

// dropOrphanTests deletes the tests of a flow that is no more, as it was never published and has no draft.
func (s *Store) dropOrphanTests(ctx context.Context, flow string) error {
	return classify(s.writes.WithContext(ctx).Exec(`DELETE FROM flow_tests WHERE flow = ?
		AND NOT EXISTS (SELECT 1 FROM resources WHERE kind = 'Flow' AND name = flow_tests.flow)
		AND NOT EXISTS (SELECT 1 FROM flow_drafts WHERE name = flow_tests.flow AND spec <> '')`, flow).Error)
}
