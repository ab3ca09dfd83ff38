package forms

import (
	"context"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Keys holds the private keys of each number, in PEM, by ids that sort by age.
type Keys interface {
	FormKeys(ctx context.Context, phoneNumberID string) (map[string]string, error)
}

// keyring keeps the keys in memory, so that forms work while the database is away.
type keyring struct {
	byNumber sync.Map // to []*rsa.PrivateKey, newest first
}

// open reads the keys again before it gives up, which is how a process learns of a new one.
func (k *keyring) open(ctx context.Context, source Keys, phoneNumberID string, e envelope) (opened, error) {
	if known, ok := k.byNumber.Load(phoneNumberID); ok {
		if request, err := e.open(known.([]*rsa.PrivateKey)); err == nil {
			return request, nil
		}
	}
	stored, err := source.FormKeys(ctx, phoneNumberID)
	if err != nil {
		return opened{}, fmt.Errorf("cannot read the form keys: %w", err)
	}
	var keys []*rsa.PrivateKey
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(stored))) {
		block, _ := pem.Decode([]byte(stored[id]))
		if block == nil {
			return opened{}, errors.New("a stored form key is not in PEM")
		}
		key, err := x509.ParsePKCS1PrivateKey(block.Bytes)
		if err != nil {
			return opened{}, fmt.Errorf("a stored form key: %w", err)
		}
		keys = append(keys, key)
	}
	k.byNumber.Store(phoneNumberID, keys)
	return e.open(keys)
}
