package account_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/igapi/account"
	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/store"
)

const day = 24 * time.Hour

// fixture is two replicas on one database, with a token that was issued just now.
type fixture struct {
	t        *testing.T
	meta     *instagram.Sandbox
	replicas []*account.Refresher
	channel  *resource.Channel
	alert    string

	account  atomic.Pointer[instagram.Account]
	elapsed  atomic.Int64
	metaDown atomic.Bool
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t}
	f.login("first-token")
	f.meta = instagram.New(instagram.Options{Accounts: func() []instagram.Account { return []instagram.Account{*f.account.Load()} }, Now: f.now})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f.metaDown.Load() {
			panic(http.ErrAbortHandler)
		}
		f.meta.Wrap(http.NotFoundHandler()).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	t.Cleanup(f.meta.Close)
	vault, err := store.Open(t.Context(), store.Options{URL: "sqlite://" + filepath.Join(t.TempDir(), "db"), Key: make([]byte, 32), Now: f.now})
	if err != nil {
		t.Fatal(err)
	}
	core, logs := observer.New(zap.DebugLevel)
	t.Cleanup(func() {
		_ = vault.Close()
		for _, line := range logs.All() {
			if text := fmt.Sprint(line.Message, line.ContextMap(), f.alert); strings.Contains(text, "first-token") {
				t.Errorf("the token shows in: %s", text)
			}
		}
	})
	for range 2 {
		f.replicas = append(f.replicas, &account.Refresher{
			Client:   &account.Client{Instagram: meta.NewGraph(server.URL + instagram.Prefix), Vault: vault},
			Channels: func() []*resource.Channel { return []*resource.Channel{f.channel} }, Publish: f.publish, Log: zap.New(core), Now: f.now,
		})
	}
	return f
}

func (f *fixture) now() time.Time { return time.Unix(1_800_000_000, f.elapsed.Load()) }

// login gives the account a new token, which ends all earlier ones, and applies it.
func (f *fixture) login(token string) {
	f.account.Store(&instagram.Account{Channel: "gram", ID: "17", AccessToken: token, TokenIssued: f.now()})
	f.channel = &resource.Channel{Name: "gram", Type: resource.ChannelInstagram, AccountID: "17", AccessToken: resource.NewSecret(token)}
}

func (f *fixture) publish(_ context.Context, outputs ...choreo.Output) error {
	f.alert = outputs[0].Event().(event.Notification).Alert.Message
	return nil
}

// pass lets time go by, with the replicas looking every 12 hours and at the end.
func (f *fixture) pass(period time.Duration) {
	for end := f.elapsed.Load() + int64(period); ; f.elapsed.Add(int64(day / 2)) {
		for _, replica := range f.replicas {
			replica.RefreshDue(f.t.Context())
		}
		if f.elapsed.Load() >= end {
			return
		}
	}
}

// expect also has each replica make a call.
func (f *fixture) expect(refreshes int) {
	f.t.Helper()
	if f.meta.Refreshes() != refreshes || f.alert != "" {
		f.t.Fatalf("want %d refreshes, got %d and the alert %q", refreshes, f.meta.Refreshes(), f.alert)
	}
	if _, err := f.meta.Chat("gram", instagram.Customer{ID: "5"}).Compose(instagram.Text("hi")); err != nil {
		f.t.Fatal(err)
	}
	for _, replica := range f.replicas {
		if err := replica.Client.Get(f.t.Context(), f.channel, "5?fields=name", &struct{}{}); err != nil {
			f.t.Fatal(err)
		}
	}
}

func TestATokenIsRefreshedOnceAWeekBetweenReplicasUntilANewOneIsApplied(t *testing.T) {
	f := newFixture(t)
	f.pass(day / 2)
	f.expect(0)
	f.pass(day / 2)
	f.expect(1)
	f.pass(70 * day)
	f.expect(11)

	f.login("second-token")
	f.expect(11)
	f.pass(day)
	f.expect(12)
}

func TestARefreshThatKeepsFailingRaisesAnAlertUntilItWorks(t *testing.T) {
	f := newFixture(t)
	f.pass(day)
	f.metaDown.Store(true)
	if f.pass(8 * day); f.alert != "" {
		t.Fatalf("after one day of failures: %s", f.alert)
	}
	if f.pass(day); !strings.Contains(f.alert, "could not be refreshed for two days") {
		t.Fatalf("after two days of failures, the alert is %q", f.alert)
	}
	f.metaDown.Store(false)
	f.pass(day / 2)
	f.expect(2)
}

func TestAnExpiredTokenRaisesAnAlertAtOnceUntilItIsReplaced(t *testing.T) {
	f := newFixture(t)
	f.meta.ExpireToken("first-token")
	if f.pass(0); !strings.Contains(f.alert, "Log in to Instagram again") {
		t.Fatalf("the alert is %q", f.alert)
	}
	f.login("second-token")
	f.pass(0)
	f.expect(0)
}
