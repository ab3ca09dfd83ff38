package webchat

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/goccy/go-json"
)

// signer lets a browser keep facts for us, which it can read but not change.
// A scope says what they are good for: they open under no other.
type signer struct{ key []byte }

func (s signer) seal(facts any, scope ...string) string {
	encoded, _ := json.Marshal(facts) // only text
	body := base64.RawURLEncoding.EncodeToString(encoded)
	return body + "." + s.signature(body, scope)
}

// open reports whether sealed was made for the scope. Only then may facts be trusted.
func (s signer) open(sealed string, facts any, scope ...string) bool {
	body, signature, _ := strings.Cut(sealed, ".")
	if !hmac.Equal([]byte(signature), []byte(s.signature(body, scope))) {
		return false
	}
	encoded, err := base64.RawURLEncoding.DecodeString(body)
	return err == nil && json.Unmarshal(encoded, facts) == nil
}

func (s signer) signature(body string, scope []string) string {
	mac := hmac.New(sha256.New, s.key)
	for _, part := range scope {
		digest := sha256.Sum256([]byte(part)) // of one length, so that parts cannot run together
		mac.Write(digest[:])
	}
	mac.Write([]byte(body))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
