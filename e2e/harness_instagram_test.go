//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/sandbox/instagram"
)

const (
	// gram is the usual name of a world's Instagram channel.
	gram          = "gram"
	igWebhookPath = "/webhooks/instagram"
	igAppSecret   = "instagram-app-secret-90aa"
)

// A login is one of the two ways in which an app reaches an Instagram account.
type login string

const (
	instagramLogin login = "instagram login"
	facebookLogin  login = "facebook login"
)

// onBothLogins runs a test once with each.
func onBothLogins(t *testing.T, test func(t *testing.T, flavour login)) {
	t.Parallel()
	for _, flavour := range []login{instagramLogin, facebookLogin} {
		t.Run(string(flavour), func(t *testing.T) { test(t, flavour) })
	}
}

// An igWorld is a world whose Meta also has Instagram.
type igWorld struct {
	*world
	ig *instagram.Sandbox

	accountsMu sync.Mutex
	accounts   []instagram.Account
}

// newIGWorld is newWorld with the Instagram channel "gram" in place of "shop".
func newIGWorld(t *testing.T, db database, flavour login, settings ...string) *igWorld {
	t.Helper()
	w := newEmptyWorld(t, db, settings...).withInstagram()
	w.apply(counterFlow, igChannel(w.addAccount(gram, flavour), "counter"))
	return w
}

// withInstagram must come before any process starts. They then reach all of
// Meta, WhatsApp included, through a listener that stopMeta leaves alone.
func (w *world) withInstagram() *igWorld {
	g := &igWorld{world: w}
	server := httptest.NewUnstartedServer(nil)
	url := "http://" + server.Listener.Addr().String()
	g.ig = instagram.New(instagram.Options{Accounts: g.knownAccounts, Webhooks: g.igWebhooks, URL: url})
	server.Config.Handler = g.ig.Wrap(w.meta)
	server.Start()
	w.t.Cleanup(func() {
		g.ig.Close()
		w.meta.Close()
		server.Close()
	})
	w.env = append(w.env, "FLOWAI_META_GRAPH_URL="+url, "FLOWAI_INSTAGRAM_GRAPH_URL="+url+instagram.Prefix)
	return g
}

// igChannel is the resource for an account.
func igChannel(a instagram.Account, flow string) string {
	page := ""
	if a.PageID != "" {
		page = fmt.Sprintf("pageId: %q, ", a.PageID)
	}
	return fmt.Sprintf(`{kind: Channel, name: %s, type: instagram, flow: %s, accountId: %q, %susername: %s,
  accessToken: %s, appSecret: %s, verifyToken: %s}`, a.Channel, flow, a.ID, page, a.Username, a.AccessToken, a.AppSecret, verifyToken)
}

// addAccount registers an account with Meta. flowai learns of it only when its channel is applied.
func (w *igWorld) addAccount(name string, flavour login) instagram.Account {
	w.accountsMu.Lock()
	defer w.accountsMu.Unlock()
	account := instagram.Account{
		Channel: name, ID: fmt.Sprint(17841400000000001 + len(w.accounts)), Username: name + ".oficial",
		AccessToken: "access-token-of-" + name, AppSecret: igAppSecret,
	}
	if flavour == facebookLogin {
		account.PageID = fmt.Sprint(9001 + len(w.accounts))
	}
	w.accounts = append(w.accounts, account)
	return account
}

// changeAccount changes what Meta knows of an account, such as its token, and returns the result.
func (w *igWorld) changeAccount(name string, change func(*instagram.Account)) instagram.Account {
	w.accountsMu.Lock()
	defer w.accountsMu.Unlock()
	account := &w.accounts[slices.IndexFunc(w.accounts, func(a instagram.Account) bool { return a.Channel == name })]
	change(account)
	return *account
}

func (w *igWorld) knownAccounts() []instagram.Account {
	w.accountsMu.Lock()
	defer w.accountsMu.Unlock()
	return slices.Clone(w.accounts)
}

func (w *igWorld) igWebhooks() (urls []string) {
	for _, p := range w.serving("ig-api") {
		urls = append(urls, p.url(igWebhookPath))
	}
	return urls
}

// failIGSends is failSends for Instagram.
func (w *igWorld) failIGSends(text string, faults ...instagram.Fault) *sends {
	s := &sends{w: w.world, text: text}
	w.ig.OnSend(func(m instagram.Message) (fault instagram.Fault) {
		if m.Text != text {
			return fault
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.count++; s.count <= len(faults) {
			fault = faults[s.count-1]
		}
		return fault
	})
	return s
}

// A follower is one person's chat with one Instagram account.
type follower struct {
	*instagram.Chat
	w       *igWorld
	channel string
	who     instagram.Customer
}

// follower returns the nth customer of "gram".
func (w *igWorld) follower(n int) follower {
	return w.followerOf(gram, instagram.Customer{ID: fmt.Sprint(5500000000000000 + n), Name: fmt.Sprint("Follower ", n), Username: fmt.Sprint("follower.", n)})
}

func (w *igWorld) followerOf(channel string, who instagram.Customer) follower {
	return follower{Chat: w.ig.Chat(channel, who), w: w, channel: channel, who: who}
}

// say sends texts, each once the one before is accepted. It waits for no reply.
func (f follower) say(texts ...string) {
	f.w.t.Helper()
	for _, text := range texts {
		f.send(instagram.Text(text))
	}
}

func (f follower) send(event instagram.Inbound) (mid string) {
	f.w.t.Helper()
	ctx, cancel := context.WithTimeout(f.w.t.Context(), patience)
	defer cancel()
	mid, err := f.Send(ctx, event)
	f.w.must(err)
	return mid
}

// await waits until the follower has at least n replies, and returns them.
func (f follower) await(n int) []instagram.Message {
	f.w.t.Helper()
	f.w.eventually(fmt.Sprintf("reply %d to %s", n, f.who.ID), func() bool { return len(f.Received()) >= n })
	return f.Received()
}

// expect waits for these replies, which must be all that the follower has ever had.
func (f follower) expect(texts ...string) {
	f.w.t.Helper()
	var got []string
	for _, message := range f.await(len(texts)) {
		got = append(got, message.Text)
	}
	equal(f.w.t, "the replies to "+f.who.ID, got, texts)
}

// stored reads an SQL expression from each of the follower's messages of a direction ("in" or "out"), in order.
func (f follower) stored(direction, expression string) []string {
	f.w.t.Helper()
	return f.w.query(`SELECT `+expression+` FROM messages JOIN chats ON chats.id = chat_id
		WHERE chats.channel = $1 AND chats.user_id = $2 AND direction = $3 ORDER BY seq`, f.channel, f.who.ID, direction)
}

// expectStored waits until SQL has exactly these messages of a direction, each
// written as "text: status", followed by ", resent" and by ", human" if they apply.
func (f follower) expectStored(direction string, want ...string) {
	f.w.t.Helper()
	converge(f.w.world, fmt.Sprintf("the %sbound messages of %s", direction, f.who.ID), want, func() []string {
		return f.stored(direction, `text || ': ' || status || CASE WHEN resent THEN ', resent' ELSE '' END || CASE WHEN author = 'human' THEN ', human' ELSE '' END`)
	})
}
