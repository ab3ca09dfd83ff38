package store

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrWrongKey means that stored secrets were encrypted with another key.
var ErrWrongKey = errors.New("the stored secrets were encrypted with another key: set FLOWAI_SECRET_KEY to the one this database was set up with")

// vaultFormat is the first byte of what is stored. AES-256-GCM follows, nonce first.
const vaultFormat = 1

// vault encrypts secrets at rest. Each is bound to its owner's name, so one copied to another row does not open.
type vault struct{ aead cipher.AEAD }

func newVault(key []byte) (vault, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return vault{}, fmt.Errorf("the secret key: %w", err)
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return vault{aead}, err
}

func (v vault) seal(owner string, secrets map[string]string) []byte {
	if len(secrets) == 0 {
		return nil
	}
	plain, _ := json.Marshal(secrets) // only strings
	return v.aead.Seal([]byte{vaultFormat}, nil, plain, []byte(owner))
}

func (v vault) open(owner string, sealed []byte) (secrets map[string]string, err error) {
	if len(sealed) == 0 {
		return nil, nil
	}
	plain, err := v.aead.Open(nil, nil, sealed[1:], []byte(owner))
	if err != nil || sealed[0] != vaultFormat {
		return nil, fmt.Errorf("%s: %w", owner, ErrWrongKey)
	}
	return secrets, json.Unmarshal(plain, &secrets)
}
