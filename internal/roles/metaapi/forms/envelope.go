package forms

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
)

const ivBytes = 16

var errUndecryptable = errors.New("no form key of the channel decrypts the request: if this goes on, register a new one")

// envelope is a request as it comes. JSON reads bytes as base64.
type envelope struct {
	Key  []byte `json:"encrypted_aes_key"`
	Data []byte `json:"encrypted_flow_data"`
	IV   []byte `json:"initial_vector"`
}

func parseEnvelope(body []byte) (envelope, error) {
	var e envelope
	if json.Unmarshal(body, &e) != nil || len(e.Key) == 0 || len(e.Data) == 0 || len(e.IV) != ivBytes {
		return envelope{}, errors.New("the body is not JSON with encrypted_aes_key, encrypted_flow_data and a 16-byte initial_vector, in base64")
	}
	return e, nil
}

// opened is a decrypted request, and the means to answer it.
type opened struct {
	plaintext []byte
	aead      cipher.AEAD
	iv        []byte
}

// open tries each key in turn.
func (e envelope) open(keys []*rsa.PrivateKey) (opened, error) {
	for _, key := range keys {
		secret, err := rsa.DecryptOAEP(sha256.New(), nil, key, e.Key, nil)
		if err != nil {
			continue
		}
		block, err := aes.NewCipher(secret)
		if err != nil {
			break
		}
		aead, err := cipher.NewGCMWithNonceSize(block, ivBytes)
		if err != nil {
			return opened{}, err
		}
		if plaintext, err := aead.Open(nil, e.IV, e.Data, nil); err == nil {
			return opened{plaintext, aead, e.IV}, nil
		}
	}
	return opened{}, errUndecryptable
}

// seal encrypts the answer as Meta prescribes: with the same key, and every bit of the IV inverted.
func (o opened) seal(answer []byte) []byte {
	iv := make([]byte, len(o.iv))
	for i, b := range o.iv {
		iv[i] = ^b
	}
	return base64.StdEncoding.AppendEncode(nil, o.aead.Seal(nil, iv, answer, nil))
}
