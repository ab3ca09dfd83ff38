package password_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/password"
)

func TestAHashMatchesOnlyItsPasswordHoweverItsAccentsAreSpelt(t *testing.T) {
	const plain = "p\u00e3o de queijo"
	hasher := password.NewHasher()
	hash, err := hasher.Hash(t.Context(), plain)
	if again, _ := hasher.Hash(t.Context(), plain); err != nil || again == hash || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("want two argon2id hashes with different salts, got %s, %s and %v", hash, again, err)
	}
	for _, c := range []struct {
		password, hash string
		matches        bool
	}{
		{plain, hash, true},
		{"pa\u0303o de queijo", hash, true},
		{"pao de queijo", hash, false},
		{"", "", false},
		{plain, plain, false},
		{plain, hash[:strings.LastIndex(hash, "$")+1], false},
		{plain, strings.Replace(hash, "t=2", "t=0", 1), false},
	} {
		if got, err := hasher.Verify(t.Context(), c.password, c.hash); err != nil || got != c.matches {
			t.Errorf("%q against %q: got %t and %v", c.password, c.hash, got, err)
		}
	}
}

func TestWeakPasswordsAreRefused(t *testing.T) {
	for plain, good := range map[string]bool{
		"abcdefghij": true, "ãéíõúãéíõ": false, "1212121212": false, "ANA@shop.example": false,
		strings.Repeat("ãéíõúçâê", 32): true, strings.Repeat("abcdefgh", 32) + "a": false,
	} {
		if err := password.Check(plain, "ana@shop.example"); (err == nil) != good {
			t.Errorf("%q: got %v", plain, err)
		}
	}
}
