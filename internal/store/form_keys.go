package store

import (
	"context"
	"errors"
	"maps"

	"gorm.io/gorm"
)

func formKeysName(phoneNumberID string) string { return "form-keys/" + phoneNumberID }

// FormKeys returns the private keys, in PEM, with which a number's forms are
// decrypted. They go by ids that sort by age. There may be none.
func (s *Store) FormKeys(ctx context.Context, phoneNumberID string) (map[string]string, error) {
	keys, err := s.Secrets(ctx, formKeysName(phoneNumberID))
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return keys, err
}

// ChangeFormKeys is PutSecrets for those keys, except that two changes at once lose nothing.
func (s *Store) ChangeFormKeys(ctx context.Context, phoneNumberID string, change func(keys map[string]string)) error {
	entry := vaultEntry{Name: formKeysName(phoneNumberID)}
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		if err := s.takeTurn(tx, entry.Name); err != nil {
			return err
		}
		if err := tx.Limit(1).Find(&entry).Error; err != nil {
			return err
		}
		stored, err := s.vault.open(entry.Name, entry.Sealed)
		if err != nil {
			return err
		}
		keys := map[string]string{}
		maps.Copy(keys, stored)
		if change(keys); len(keys) == 0 {
			return tx.Delete(&entry).Error
		}
		entry.Sealed, entry.UpdatedAt = s.vault.seal(entry.Name, keys), s.now()
		return tx.Save(&entry).Error
	}))
}
