package store

import (
	"context"
	"errors"
	"maps"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
)

type resourceRow struct {
	Kind      string `gorm:"primaryKey"`
	Name      string `gorm:"primaryKey"`
	Version   int
	Spec      string
	Secrets   []byte
	UpdatedAt time.Time `gorm:"autoUpdateTime:false"`
}

func (resourceRow) TableName() string { return "resources" }

type flowVersion struct {
	Name      string
	Version   int
	Spec      string
	CreatedAt time.Time
}

// Stored is a resource in its current version, with its secrets.
type Stored struct {
	resource.Resource
	Version int
}

// Change is what applying a resource did, or would do.
type Change struct {
	Ref resource.Ref
	// Action is "created", "updated" or "unchanged".
	Action  string
	Version int
}

// ResourcesRevision is a value that changes whenever any resource does.
func (s *Store) ResourcesRevision(ctx context.Context) (string, error) {
	return fact(s.reads.WithContext(ctx), factRevision)
}

// Resources returns every resource.
func (s *Store) Resources(ctx context.Context) ([]Stored, error) {
	return s.resources(s.reads.WithContext(ctx))
}

func (s *Store) resources(db *gorm.DB) ([]Stored, error) {
	var rows []resourceRow
	if err := db.Order("kind, name").Find(&rows).Error; err != nil {
		return nil, classify(err)
	}
	all := make([]Stored, len(rows))
	for i, row := range rows {
		secrets, err := s.vault.open(resource.Ref{Kind: row.Kind, Name: row.Name}.String(), row.Secrets)
		if err != nil {
			return nil, err
		}
		if all[i].Resource, err = resource.Decode(row.Kind, []byte(row.Spec), secrets); err != nil {
			return nil, err
		}
		all[i].Version = row.Version
	}
	return all, nil
}

// FlowVersion returns a flow as it was published.
func (s *Store) FlowVersion(ctx context.Context, name string, version int) (*resource.Flow, error) {
	var row flowVersion
	if err := s.reads.WithContext(ctx).Take(&row, "name = ? AND version = ?", name, version).Error; err != nil {
		return nil, classify(err)
	}
	decoded, err := resource.Decode(resource.KindFlow, []byte(row.Spec), nil)
	if err != nil {
		return nil, err
	}
	return decoded.(*resource.Flow), nil
}

var errDryRun = errors.New("dry run")

// Apply stores all of the documents or none. A changed flow is published as a new version.
func (s *Store) Apply(ctx context.Context, documents []resource.Document, dryRun bool) (changes []Change, err error) {
	err = s.changeResources(ctx, func(tx *gorm.DB, current map[resource.Ref]Stored, plain []resource.Resource) error {
		resolved, err := resource.Resolve(documents, plain)
		if err != nil {
			return err
		}
		for _, r := range resolved {
			change, err := s.put(tx, r, current[r.Ref()])
			if err != nil {
				return err
			}
			changes = append(changes, change)
		}
		if dryRun {
			return errDryRun
		}
		return nil
	})
	if err != nil && !errors.Is(err, errDryRun) {
		return nil, err
	}
	return changes, nil
}

// changeResources runs work in a transaction, with all that is stored, by reference and as a list.
func (s *Store) changeResources(ctx context.Context, work func(*gorm.DB, map[resource.Ref]Stored, []resource.Resource) error) error {
	return s.transaction(ctx, func(tx *gorm.DB) error {
		// Writing the revision first also makes concurrent changes take turns.
		if err := tx.Exec("INSERT INTO installation (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
			factRevision, ids.New(s.now())).Error; err != nil {
			return err
		}
		stored, err := s.resources(tx)
		if err != nil {
			return err
		}
		current := map[resource.Ref]Stored{}
		var plain []resource.Resource
		for _, r := range stored {
			current[r.Ref()], plain = r, append(plain, r.Resource)
		}
		return work(tx, current, plain)
	})
}

// put stores r in place of old, which is zero if there is none.
func (s *Store) put(tx *gorm.DB, r resource.Resource, old Stored) (Change, error) {
	spec, secrets, err := resource.Encode(r)
	if err != nil {
		return Change{}, err
	}
	change := Change{Ref: r.Ref(), Action: "created", Version: old.Version + 1}
	if old.Resource != nil {
		oldSpec, oldSecrets, err := resource.Encode(old.Resource)
		if err != nil {
			return Change{}, err
		}
		if string(spec) == string(oldSpec) && maps.Equal(secrets, oldSecrets) {
			return Change{Ref: r.Ref(), Action: "unchanged", Version: old.Version}, nil
		}
		change.Action = "updated"
	}
	err = tx.Save(&resourceRow{
		Kind: change.Ref.Kind, Name: change.Ref.Name, Version: change.Version,
		Spec: string(spec), Secrets: s.vault.seal(change.Ref.String(), secrets), UpdatedAt: s.now(),
	}).Error
	if err == nil && change.Ref.Kind == resource.KindFlow {
		err = tx.Create(&flowVersion{Name: change.Ref.Name, Version: change.Version, Spec: string(spec), CreatedAt: s.now()}).Error
	}
	if k, is := r.(*resource.Knowledge); is && err == nil {
		err = s.putInlineDocuments(tx, k)
	}
	return change, err
}
