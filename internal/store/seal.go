package store

const sealedPrefix = "sealed/"

// Seal encrypts what must pass through Redis, and perhaps a dead letter, unread.
// It is bound to its owner's name, and needs no connection.
func (s *Store) Seal(owner string, text []byte) []byte {
	return s.vault.seal(sealedPrefix+owner, map[string]string{"text": string(text)})
}

// Unseal undoes Seal.
func (s *Store) Unseal(owner string, sealed []byte) ([]byte, error) {
	opened, err := s.vault.open(sealedPrefix+owner, sealed)
	return []byte(opened["text"]), err
}
