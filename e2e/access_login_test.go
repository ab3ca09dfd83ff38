//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

// linkToken waits for a process to print a link to a page of its own, and returns the token.
func (p *process) linkToken(page string) (token string) {
	p.w.t.Helper()
	link := regexp.MustCompile(regexp.QuoteMeta(p.url(page)) + `#(\w+)\s`)
	p.w.eventually("a link to "+page, func() bool { return link.MatchString(p.log()) })
	return link.FindStringSubmatch(p.log())[1]
}

// statusesAtOnce makes n requests at the same time, and counts their statuses.
func statusesAtOnce(n int, request func(i int) answer) map[int]int {
	statuses, counts := make([]int, n), map[int]int{}
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { statuses[i] = request(i).status })
	}
	all.Wait()
	for _, status := range statuses {
		counts[status]++
	}
	return counts
}

func TestTheFirstAdminIsMadeOnceAndLogInsAreThrottledAcrossProcesses(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db, "FLOWAI_TRUSTED_PROXIES=127.0.0.1")
		cores := w.startMany("core", "core")
		at := func(i int) deskUser { return w.nobody().at(cores[i%2]) }
		tokens := []string{cores[0].linkToken("/setup"), cores[1].linkToken("/setup")}
		setUp := func(i int, token, password string) answer {
			return at(i).ask("POST /auth/setup", fmt.Sprintf(`{"token": %q, "name": "Ana", "email": "ana%d@shop.example", "password": %q}`, token, i, password))
		}

		contains(t, "the status", at(0).ask("GET /auth/status", "").body, `"needsSetup":true`)
		equal(t, "the users at first", w.count("users"), 0)
		w.refused(setUp(0, "", goodPassword), http.StatusUnauthorized, "bad-link")
		w.refused(at(0).ask("POST /auth/link", `{"token": ""}`), http.StatusUnauthorized, "bad-link")
		w.refused(setUp(0, tokens[0], "short"), http.StatusUnprocessableEntity, "weak-password")
		equal(t, "both links, used twice at once", statusesAtOnce(4, func(i int) answer { return setUp(i, tokens[i/2], goodPassword) }), map[int]int{200: 1, 401: 3})
		equal(t, "the users", w.query("SELECT role, substr(password_hash, 1, 10) FROM users"), []string{admin, "$argon2id$"})
		contains(t, "the status", at(1).ask("GET /auth/status", "").body, `"needsSetup":false`)
		cores[1].stop()
		cores[1].restart()
		equal(t, "the links printed in two starts", strings.Count(cores[1].log(), "/setup#"), 1)

		// No refusal tells who has an account, and none repeats a password.
		bia, gone := w.user("Bia", attendant), w.user("Gone", attendant)
		w.admin().gets(http.StatusOK, "PATCH /users/"+gone.id, `{"disabled": true}`)
		wrong := at(0).tryLogIn("Bia", "not her password")
		w.refused(wrong, http.StatusUnauthorized, "bad-login")
		equal(t, "the refusals of a stranger and of a disabled user", []string{at(0).tryLogIn("Who", goodPassword).body, at(0).tryLogIn("Gone", goodPassword).body}, []string{wrong.body, wrong.body})
		for _, body := range []string{`{"password": "` + goodPassword + `"}`, `{"password": "` + goodPassword} {
			if a := at(0).ask("POST /auth/login", body); a.status < 400 || a.status >= 500 || strings.Contains(a.body, goodPassword) {
				t.Errorf("a bad body got HTTP %d: %s", a.status, a.body)
			}
		}
		w.refused(at(0).ask("POST /auth/login", `{"email": "\u0000' OR 1=1 --", "password": ""}`), http.StatusUnauthorized, "bad-login")
		at(0).gets(http.StatusRequestEntityTooLarge, "POST /auth/login", strings.Repeat(" ", 9000))
		plain := at(0).ask("POST /auth/login", `{"email": " BIA@shop.example", "password": "`+goodPassword+`"}`).header.Get("Set-Cookie")
		contains(t, "the cookie", plain, "flowai_session=", "HttpOnly; SameSite=Lax", "Path=/api")
		contains(t, "the cookie behind TLS", at(0).tryLogIn("Bia", goodPassword, "X-Forwarded-Proto", "https").header.Get("Set-Cookie"), "Secure")

		// An account has ten tries, from wherever and at whichever process.
		from := func(address string) []string { return []string{"X-Forwarded-For", address} }
		equal(t, "guesses at once", statusesAtOnce(14, func(i int) answer { return at(i).tryLogIn("Bia", "a guess", from(fmt.Sprint("192.0.2.", i))...) }), map[int]int{401: 10, 429: 4})
		locked := at(1).tryLogIn("Bia", goodPassword)
		w.refused(locked, http.StatusTooManyRequests, "throttled")
		if wait, _ := strconv.Atoi(locked.header.Get("Retry-After")); wait < 1 || wait > 900 {
			t.Errorf("Retry-After is %q", locked.header.Get("Retry-After"))
		}
		bia.gets(http.StatusOK, "GET /me", "")
		w.admin().gets(http.StatusOK, "PATCH /users/"+bia.id, `{"password": "`+goodPassword+`"}`)
		w.logIn("Bia")

		// A network has fifty, whatever they are for.
		equal(t, "bad links from one /64", statusesAtOnce(52, func(i int) answer {
			return at(i).ask("POST /auth/link", `{"token": "a guess"}`, from(fmt.Sprint("2001:db8::", i+1))...)
		}), map[int]int{401: 50, 429: 2})
		w.refused(at(0).tryLogIn("Bia", goodPassword, from("2001:db8::ffff")...), http.StatusTooManyRequests, "throttled")
		w.userIn(at(0).tryLogIn("Bia", goodPassword, from("2001:db8:1::1")...))
		equal(t, "what the audit log has of it", w.audited("action=logInThrottled"), []string{"logInThrottled bia@shop.example", "logInThrottled"})

		written := w.logs() + strings.Join(slices.Concat(w.audited(""), w.query("SELECT * FROM users"), w.query("SELECT * FROM user_sessions")), " ")
		for _, secret := range []string{goodPassword, "a guess", plain[len("flowai_session="):strings.Index(plain, ";")], w.apiKey()} {
			equal(t, "whether a log or a table holds "+secret, strings.Contains(written, secret), false)
		}
	})
}

func TestOnlyTheConsolesOwnPagesCanUseItsCookie(t *testing.T) {
	w := newWorld(t, sqlite, "FLOWAI_PUBLIC_URL=https://Desk.shop.example:443")
	p := w.start("core")
	ana := w.user("Ana", attendant)
	for _, foreign := range [][]string{
		{"Origin", "https://elsewhere.example"}, {"Origin", "null"}, {"Origin", "http://desk.shop.example"},
		{"Origin", "https://blog.shop.example", "Sec-Fetch-Site", "same-site"},
		{"Origin", "https://elsewhere.example", "Authorization", "Basic YTpi"},
	} {
		w.refused(ana.ask("POST /auth/logout", "", foreign...), http.StatusForbidden, "cross-origin")
		w.refused(w.nobody().tryLogIn("Ana", goodPassword, foreign...), http.StatusForbidden, "cross-origin")
		ana.cannotWatch(http.StatusForbidden, foreign...)
		equal(t, "the leave to read an answer", ana.ask("GET /me", "", foreign...).header.Get("Access-Control-Allow-Origin"), "")
	}
	for _, own := range [][]string{{"Origin", p.url("")}, {"Origin", "https://desk.shop.example"}, {"Sec-Fetch-Site", "same-origin"}} {
		ana.gets(http.StatusOK, "POST /desk/heartbeat", "", own...)
		ana.watch(own...)
	}
}

func TestTheLinkThatDevPrintsLogsIn(t *testing.T) {
	w := newEmptyWorld(t, sqlite)
	p := &process{w: w, roles: "all", addr: testserver.FreeAddr(t), logFile: filepath.Join(w.dir, "dev.log")}
	w.must(os.WriteFile(p.logFile, nil, 0o600))
	p.launch("dev")
	t.Cleanup(p.end)
	p.awaitReady()
	visitor := w.nobody().at(p)

	contains(t, "the status", visitor.ask("GET /auth/status", "").body, `"needsSetup":false`)
	w.refused(visitor.ask("POST /auth/link", `{"token": "a guess"}`), http.StatusUnauthorized, "bad-link")
	w.refused(visitor.ask("POST /auth/login", `{"email": "dev@flowai.example", "password": ""}`), http.StatusUnauthorized, "bad-login")
	link := fmt.Sprintf(`{"token": %q}`, p.linkToken("/link"))
	dev := w.userIn(visitor.ask("POST /auth/link", link)).at(p)
	dev.gets(http.StatusOK, "GET /users", "")

	// Nothing of that outlasts a move to production.
	p.stop()
	p.restart()
	dev.gets(http.StatusUnauthorized, "GET /users", "")
	w.refused(visitor.ask("POST /auth/link", link), http.StatusUnauthorized, "bad-link")
	contains(t, "the status", visitor.ask("GET /auth/status", "").body, `"needsSetup":true`)
}
