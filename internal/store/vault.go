package store

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrWrongKey means that stored secrets were encrypted with another key.
var ErrWrongKey = errors.New("the stored secrets were encrypted with another key: set FLOWAI_SECRET_KEY to the one this database was set up with")

// vaultFormat is the first byte of what is stored. AES-256-GCM follows, nonce first.
const vaultFormat = 1

// vault encrypts secrets at rest. Each is bound to its owner's name, so one copied
// to another row does not open. Its first key encrypts; the others only decrypt.
type vault []vaultKey

type vaultKey struct {
	id   string
	aead cipher.AEAD
}

// KeyID names a secret key, and gives nothing of it away.
func KeyID(key []byte) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte("flowai key id"))
	return hex.EncodeToString(mac.Sum(nil)[:6])
}

func newVault(present []byte, previous ...[]byte) (v vault, err error) {
	for _, key := range append([][]byte{present}, previous...) {
		block, err := aes.NewCipher(key)
		if err != nil {
			return nil, fmt.Errorf("the secret key: %w", err)
		}
		aead, err := cipher.NewGCMWithRandomNonce(block)
		if err != nil {
			return nil, err
		}
		v = append(v, vaultKey{KeyID(key), aead})
	}
	return v, nil
}

func (v vault) seal(owner string, secrets map[string]string) []byte {
	if len(secrets) == 0 {
		return nil
	}
	plain, _ := json.Marshal(secrets) // only strings
	return v.encrypt(owner, plain)
}

func (v vault) open(owner string, sealed []byte) (secrets map[string]string, err error) {
	if len(sealed) == 0 {
		return nil, nil
	}
	plain, keyID := v.decrypt(owner, sealed)
	if keyID == "" {
		return nil, fmt.Errorf("%s: %w", owner, ErrWrongKey)
	}
	return secrets, json.Unmarshal(plain, &secrets)
}

func (v vault) encrypt(owner string, plain []byte) []byte {
	return v[0].aead.Seal([]byte{vaultFormat}, nil, plain, []byte(owner))
}

// decrypt names the key that opens sealed, which is not empty. If none does, that is "".
func (v vault) decrypt(owner string, sealed []byte) (plain []byte, keyID string) {
	for _, key := range v {
		if plain, err := key.aead.Open(nil, nil, sealed[1:], []byte(owner)); err == nil && sealed[0] == vaultFormat {
			return plain, key.id
		}
	}
	return nil, ""
}
