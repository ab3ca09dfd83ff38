package sandbox

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
)

// FormKey returns the public key, in PEM, that a number has registered for WhatsApp Flows, or "".
func (s *Sandbox) FormKey(phoneNumberID string) string {
	s.templates.mu.Lock()
	defer s.templates.mu.Unlock()
	return s.templates.formKeys[phoneNumberID]
}

func (s *Sandbox) serveFormKey(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
	number, problem := s.authorize(r)
	key := r.PostFormValue("business_public_key")
	if problem == nil && !isRSA2048(key) {
		problem = refuse(codeInvalidParameter, "the form field business_public_key must be a 2048-bit RSA public key in PEM")
	}
	if problem != nil {
		problem.write(w)
		return
	}
	s.templates.mu.Lock()
	s.templates.formKeys[number.PhoneNumberID] = key
	s.templates.mu.Unlock()
	writeJSON(w, http.StatusOK, object{"success": true})
}

func isRSA2048(text string) bool {
	block, _ := pem.Decode([]byte(text))
	if block == nil || block.Type != "PUBLIC KEY" {
		return false
	}
	parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
	key, ok := parsed.(*rsa.PublicKey)
	return ok && key.N.BitLen() == 2048
}
