package igapi

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/igapi/account"
	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/store"
)

// fixture is a gateway with one channel, whose Meta is the sandbox.
type fixture struct {
	*Gateway
	t       *testing.T
	meta    *instagram.Sandbox
	channel *resource.Channel
	ana     *instagram.Chat
	named   chan store.Sender
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, named: make(chan store.Sender, 10), channel: &resource.Channel{
		Name: "gram", Type: resource.ChannelInstagram, AccountID: "17", PageID: "18", MessagesPerSecond: 80,
		AccessToken: resource.NewSecret("token"), AppSecret: resource.NewSecret("secret"), SecondAppSecret: resource.NewSecret("second"),
	}}
	f.meta = instagram.New(instagram.Options{
		Accounts: func() []instagram.Account {
			return []instagram.Account{{Channel: "gram", ID: "17", PageID: "18", AccessToken: "token"}}
		},
		Webhooks: func() []string { return nil },
	})
	server := httptest.NewServer(f.meta.Wrap(http.NotFoundHandler()))
	t.Cleanup(server.Close)
	t.Cleanup(f.meta.Close)
	f.ana = f.meta.Chat("gram", instagram.Customer{ID: "5", Name: "Ana"})
	client := &account.Client{Facebook: meta.NewGraph(server.URL)}
	f.Gateway = &Gateway{
		Channels: oneChannel{f.channel}, Client: client, Names: &Names{Client: client, Contacts: f, Log: zap.NewNop(), Now: time.Now},
		PublicURL: "https://flowai.test", Log: zap.NewNop(), Now: time.Now,
	}
	return f
}

func (f *fixture) ChatWith(_ context.Context, to store.Sender) (string, error) {
	f.named <- to
	return "chat", nil
}

// wrote opens Ana's window at Meta, with the message m1.
func (f *fixture) wrote(at time.Time) {
	f.t.Helper()
	text := instagram.Text("hi")
	text.ID, text.At = "m1", at
	if _, err := f.ana.Compose(text); err != nil {
		f.t.Fatal(err)
	}
}

type oneChannel struct{ channel *resource.Channel }

func (o oneChannel) Channels() []*resource.Channel { return []*resource.Channel{o.channel} }

func (o oneChannel) Channel(context.Context, string) (*resource.Channel, error) {
	return o.channel, nil
}

func (o oneChannel) ChannelByAccount(_ context.Context, _, id string) (*resource.Channel, error) {
	if id != o.channel.AccountID {
		return nil, errors.New("not configured")
	}
	return o.channel, nil
}
