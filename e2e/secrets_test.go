//go:build unix

package e2e

import (
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestSecretsAppearNowhereAndMessagesNotInLogs(t *testing.T) {
	const private = "my-private-matter"
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db, "FLOWAI_SECRET_KEY="+secretKey)
		w.apply(oneTurnFlow(`{{ input.text startsWith "fail" ? int(input.text) : input.text }}`))
		p, ana := w.start("all"), w.customer(1)
		secrets := []string{w.shopNumber().AccessToken, appSecret, verifyToken, secretKey, w.apiKey()}

		// Failures are what gets logged and kept, so there is one of each kind.
		w.failSends("refuse "+private, sandbox.Fault{Code: 131026})
		renewed := w.replaceToken(shop)
		ana.say(private, "refuse "+private)
		w.customer(2).say("fail " + private)
		p.accept([]byte("garbage " + private))
		w.awaitLog("Meta refuses the access token")
		w.apply(channel(renewed, "counter"))
		ana.expectStored("out", private+": read", "refuse "+private+": failed")
		equal(t, "frozenByError", w.customer(2).session().FrozenByError, true)
		w.deadLetters(1)

		answers := p.handshake("subscribe", verifyToken).body + p.handshake("other", verifyToken).body
		for _, path := range []string{"/chats", "/chats/" + ana.chat().ID + "/messages", "/dead-letters", "/nothing"} {
			answers += w.api(http.MethodGet, path).body
		}
		p.stop()

		// Each place must hold what it is known to, or its silence would prove nothing.
		for place, found := range map[string]struct{ text, known string }{
			"the logs":   {w.logs(), "Meta refused a message"},
			"SQL":        {w.dumpSQL(), private},
			"Redis":      {w.dumpRedis(), private},
			"the export": {w.flowai("export"), renewed.PhoneNumberID},
			"the API":    {answers, private},
		} {
			contains(t, place, found.text, found.known)
			for _, secret := range secrets {
				if strings.Contains(found.text, secret) || strings.Contains(found.text, base64.StdEncoding.EncodeToString([]byte(secret))) {
					t.Errorf("%q is in %s", secret, place)
				}
			}
		}
		if strings.Contains(w.logs(), private) {
			t.Error("what the customer wrote is in the logs")
		}
	})
}

func (w *world) tables() []string {
	w.t.Helper()
	return w.query(map[database]string{
		sqlite:   "SELECT name FROM sqlite_master WHERE type = 'table'",
		postgres: "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
	}[w.database])
}

func (w *world) dumpSQL() string {
	w.t.Helper()
	var values []string
	for _, table := range w.tables() {
		values = append(values, w.query("SELECT * FROM "+table)...)
	}
	return strings.Join(values, "\n")
}

// dumpRedis reads the append-only files, which have all that was ever written.
func (w *world) dumpRedis() string {
	w.t.Helper()
	config, err := w.redis().ConfigGet(w.t.Context(), "dir").Result()
	w.must(err)
	files, err := filepath.Glob(filepath.Join(config["dir"], "appendonlydir", "*.aof"))
	w.must(err)
	var all strings.Builder
	for _, file := range files {
		content, err := os.ReadFile(file)
		w.must(err)
		all.Write(content)
	}
	return all.String()
}
