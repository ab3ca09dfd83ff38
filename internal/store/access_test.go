package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/store"
)

func sessionsLinksAndThrottlesExpire(t *testing.T, d database) {
	const day = 24 * time.Hour
	ctx, now := t.Context(), noon
	s, err := store.Open(ctx, store.Options{URL: string(d), Key: bytes.Repeat([]byte{1}, 32), Now: func() time.Time { return now }})
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	ana, err := s.CreateUser(ctx, store.User{Email: "ana@shop.example", Name: "Ana", Role: store.RoleAttendant, PasswordHash: "old"})
	check(t, err)
	used, err := s.StartSession(ctx, ana, "192.0.2.1", "cut in mid-letter \xc3")
	check(t, err)
	unused, err := s.StartSession(ctx, ana, "", "")
	check(t, err)
	link, err := s.CreateSetupLink(ctx, day)
	check(t, err)
	check(t, s.Audit(ctx, store.AuditEntry{Actor: "cli", Action: "old"}))

	for _, step := range []struct{ minute, count int }{{0, 1}, {14, 2}, {15, 1}, {29, 2}} {
		now = noon.Add(time.Duration(step.minute) * time.Minute)
		count, until, err := s.CountAttempt(ctx, store.AccountAttempts("ana@shop.example"), 15*time.Minute)
		check(t, err)
		equal(t, fmt.Sprint("the count at minute ", step.minute), count, step.count)
		equal(t, "its end", until.Sub(noon), time.Duration(step.minute/15+1)*15*time.Minute)
	}
	check(t, s.CheckSetupLink(ctx, link))

	works := func(token string) bool {
		_, err := s.UserByToken(ctx, token)
		if !errors.Is(err, store.ErrNotFound) {
			check(t, err)
		}
		return err == nil
	}
	for _, days := range []time.Duration{6, 12, 18, 24, 29, 30} {
		now = noon.Add(days * day)
		equal(t, fmt.Sprintf("a session in use, on day %d", days), works(used), days < 30)
		if days > 7 {
			equal(t, "one left unused", works(unused), false)
		}
	}
	equal(t, "an old link", s.CheckSetupLink(ctx, link), store.ErrNotFound)

	_, err = s.StartSession(ctx, ana, "", "")
	check(t, err)
	check(t, s.Audit(ctx, store.AuditEntry{Actor: "cli", Action: "new"}))
	check(t, s.PruneAccess(ctx, now.Add(-day)))
	for table, left := range map[string]string{"user_sessions": "1", "setup_links": "0", "login_attempts": "0", "audit_log": "1"} {
		equal(t, "the rows left in "+table, d.value(t, "SELECT count(*) FROM "+table), left)
	}

	_, _, err = s.ChangeUser(ctx, ana.ID, store.UserChange{PasswordHash: new("new")})
	check(t, err)
	_, err = s.StartSession(ctx, ana, "", "")
	equal(t, "a log-in that checked the password before it changed", err, store.ErrNotFound)
}

func adminsCannotDemoteEachOther(t *testing.T, d database) {
	s := d.open(t)
	admins := make([]store.User, 6)
	for i := range admins {
		var err error
		admins[i], err = s.CreateUser(t.Context(), store.User{Email: fmt.Sprint(i, "@shop.example"), Name: "Admin", Role: store.RoleAdmin, PasswordHash: "x"})
		check(t, err)
	}
	var all sync.WaitGroup
	for _, admin := range admins {
		all.Go(func() {
			if _, _, err := s.ChangeUser(t.Context(), admin.ID, store.UserChange{Role: new(store.RoleAttendant)}); err != nil && !errors.Is(err, store.ErrLastAdmin) {
				t.Error(err)
			}
		})
	}
	all.Wait()
	equal(t, "the admins left", d.value(t, "SELECT count(*) FROM users WHERE role = 'admin'"), "1")
}

func auditEntriesOfOneMillisecondKeepTheirOrder(t *testing.T, d database) {
	s := d.open(t)
	for i := range 10 {
		check(t, s.Audit(t.Context(), store.AuditEntry{Action: fmt.Sprint(i)}))
	}
	entries, err := s.AuditLog(t.Context(), store.AuditQuery{Limit: 10})
	check(t, err)
	var actions string
	for _, e := range entries {
		actions += e.Action
	}
	equal(t, "the actions, newest first", actions, "9876543210")
}
