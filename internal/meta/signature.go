// Package meta is what Meta's services have in common: signed webhooks, and the Graph API.
package meta

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// SignatureHeader carries a webhook's signature.
const SignatureHeader = "X-Hub-Signature-256"

// Signed reports whether header is the signature of the raw body under an app's secret.
func Signed(body []byte, header, appSecret string) bool {
	digits, found := strings.CutPrefix(header, "sha256=")
	claimed, err := hex.DecodeString(digits)
	if !found || err != nil || appSecret == "" {
		return false
	}
	mac := hmac.New(sha256.New, []byte(appSecret))
	mac.Write(body)
	return hmac.Equal(claimed, mac.Sum(nil))
}
