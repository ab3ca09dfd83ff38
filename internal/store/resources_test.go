package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

func channelSaying(name, flow, number, token string) string {
	return fmt.Sprintf("---\n{kind: Channel, name: %s, type: whatsapp, flow: %s, phoneNumberId: %q, wabaId: \"9\", accessToken: %s, appSecret: s, verifyToken: v}\n",
		name, flow, number, token)
}

func flowSaying(text string) string {
	return fmt.Sprintf("---\n{kind: Flow, name: hello, start: a, blocks: {a: {actions: [{send: %s}]}}}\n", text)
}

func apply(t *testing.T, s *store.Store, yaml string, dryRun bool) (string, error) {
	t.Helper()
	documents, err := resource.LoadFS(fstest.MapFS{"bot.yaml": {Data: []byte(yaml)}}, nil)
	check(t, err)
	changes, err := s.Apply(t.Context(), documents, dryRun)
	return fmt.Sprint(changes), err
}

func applyIsIdempotentAndVersionsFlows(t *testing.T, d database) {
	s := d.open(t)
	for _, step := range []struct{ token, text, want string }{
		{"one", "Hi", "[{Flow/hello created 1} {Channel/shop created 1}]"},
		{"one", "Hi", "[{Flow/hello unchanged 1} {Channel/shop unchanged 1}]"},
		{"two", "Hi", "[{Flow/hello unchanged 1} {Channel/shop updated 2}]"},
		{"two", "Bye", "[{Flow/hello updated 2} {Channel/shop unchanged 2}]"},
	} {
		for _, dryRun := range []bool{true, false} {
			changes, err := apply(t, s, channelSaying("shop", "hello", "1", step.token)+flowSaying(step.text), dryRun)
			check(t, err)
			equal(t, "changes", changes, step.want)
		}
	}
	for version, want := range map[int]string{1: "Hi", 2: "Bye"} {
		flow, err := s.FlowVersion(t.Context(), "hello", version)
		check(t, err)
		spec, _, err := resource.Encode(flow)
		check(t, err)
		equal(t, string(spec)+" says "+want, strings.Contains(string(spec), want), true)
	}
}

func applyIsAllOrNothing(t *testing.T, d database) {
	s := d.open(t)
	_, err := apply(t, s, flowSaying("Hi")+channelSaying("shop", "missing", "1", "one"), false)
	if err == nil || !strings.HasPrefix(err.Error(), "bot.yaml:4:") {
		t.Errorf("got %v", err)
	}
	revision, err := s.ResourcesRevision(t.Context())
	check(t, err)
	equal(t, "revision", revision, "")
	equal(t, "rows", d.value(t, "SELECT (SELECT count(*) FROM resources) + (SELECT count(*) FROM flow_versions)"), "0")
}

func secretsAreEncrypted(t *testing.T, d database) {
	s := d.open(t)
	_, err := apply(t, s, flowSaying("Hi")+channelSaying("shop", "hello", "1", "plain-token")+channelSaying("other", "hello", "2", "x"), false)
	check(t, err)
	for _, column := range []string{"spec", "secrets"} {
		stored := d.value(t, "SELECT "+column+" FROM resources WHERE name = 'shop'")
		equal(t, column+" holds the token", strings.Contains(stored, "plain-token"), false)
	}
	all, err := s.Resources(t.Context())
	check(t, err)
	equal(t, "token", all[1].Resource.(*resource.Channel).AccessToken.Reveal(), "plain-token")

	stranger, err := d.tryOpen(2)
	check(t, err)
	defer stranger.Close()
	if _, err := stranger.Resources(t.Context()); !errors.Is(err, store.ErrWrongKey) {
		t.Errorf("with another key: got %v", err)
	}
	d.value(t, "UPDATE resources SET secrets = (SELECT secrets FROM resources WHERE name = 'shop') WHERE name = 'other' RETURNING name")
	if _, err := s.Resources(t.Context()); !errors.Is(err, store.ErrWrongKey) {
		t.Errorf("copied to another row: got %v", err)
	}

	// The documented way back from a lost key.
	d.value(t, "UPDATE resources SET secrets = NULL RETURNING name")
	_, err = apply(t, stranger, channelSaying("shop", "hello", "1", "new-token"), false)
	check(t, err)
}

func apiKeysAreHashed(t *testing.T, d database) {
	s := d.open(t)
	_, secret, err := s.CreateAPIKey(t.Context(), store.APIKey{Name: "crm", Role: store.RoleAdmin})
	check(t, err)
	key, err := s.APIKeyBySecret(t.Context(), secret)
	check(t, err)
	equal(t, "key", key.Name+" "+key.Role, "crm admin")
	equal(t, "the row holds the secret", strings.Contains(fmt.Sprint(key), secret), false)

	_, err = s.APIKeyBySecret(t.Context(), key.Hash)
	equal(t, "the hash as a key", err, store.ErrNotFound)
	_, _, err = s.CreateAPIKey(t.Context(), store.APIKey{Name: "crm", Role: store.RoleAdmin})
	equal(t, "a second key of the name", err, store.ErrNameTaken)
	check(t, s.RevokeAPIKey(t.Context(), "crm"))
	_, err = s.APIKeyBySecret(t.Context(), secret)
	equal(t, "a revoked key", err, store.ErrNotFound)
	equal(t, "revoking again", s.RevokeAPIKey(t.Context(), "crm"), store.ErrNotFound)
}

func deadLettersAreKeptOnce(t *testing.T, d database) {
	s := d.open(t)
	letters := []store.DeadLetter{
		{ID: "a", Cause: "bad\x00", Payload: []byte("\x00\xff{"), Fields: map[string]string{"key": "k\x00"}, CreatedAt: noon},
		{ID: "b", Cause: "no payload", CreatedAt: noon},
	}
	check(t, s.SaveDeadLetters(t.Context(), letters))
	check(t, s.MarkReplayed(t.Context(), "a"))
	check(t, s.SaveDeadLetters(t.Context(), letters))

	newest, err := s.FindDeadLetters(t.Context(), store.DeadLetterQuery{Limit: 1})
	check(t, err)
	equal(t, "the newest", newest[0].ID, "b")
	rest, err := s.FindDeadLetters(t.Context(), store.DeadLetterQuery{AfterID: "b", Limit: 10})
	check(t, err)
	equal(t, "the rest", len(rest), 1)
	equal(t, "payload", string(rest[0].Payload), "\x00\xff{")
	equal(t, "key", rest[0].Fields["key"], "k\x00")
	equal(t, "replayed", rest[0].ReplayedAt.UTC(), noon)
}
