//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox/instagram"
)

func TestInstagramCarriesEveryKindOfContentWithEitherLogin(t *testing.T) {
	onBothLogins(t, func(t *testing.T, flavour login) {
		w := newEmptyWorld(t, sqlite).withInstagram()
		w.apply(strings.Replace(igChannel(w.addAccount(gram, flavour), "bot"), "{", "{readReceipts: true, ", 1), `
kind: Flow
name: bot
start: show
blocks:
  show:
    actions:
      - send: {text: "{{ repeat('é', 501) }}", typing: true, pause: 10ms}
      - send: {media: {kind: document, url: "https://files.test/menu.pdf"}}
      - send: {text: Pay, link: {url: "https://shop.test/pay", title: Open}}
      - send: {text: Day, buttons: [Mon, Tue, Wed, Thu]}
    input: {type: choice}
    next: plan
  plan:
    actions:
      - send: {cards: [{title: "Gold {{ input.choice }}", text: Best, buttons: [{id: gold, title: Take gold}]}, {title: Tin, text: Cheap, buttons: [{id: tin, title: Take tin}]}]}
    input: {type: choice}
    next: end
  end:
    actions: [{send: "chose {{ input.choice }}"}]`)
		p := w.start("all")
		handshake := p.request(http.MethodGet, igWebhookPath+"?hub.mode=subscribe&hub.challenge=42&hub.verify_token="+verifyToken, nil)
		equal(t, "the handshake", handshake.body, "42")
		equal(t, "an unsigned webhook", p.request(http.MethodPost, igWebhookPath, strings.NewReader("{}")).status, http.StatusUnauthorized)

		ana := w.follower(1)
		ana.say("oi")
		got := ana.await(5)
		equal(t, "the long text", got[0].Text+got[1].Text, strings.Repeat("é", 501))
		equal(t, "the file", got[2].Type+" "+got[2].Media.URL, "file https://files.test/menu.pdf")
		equal(t, "the link", got[3].Text+" "+got[3].Label+" "+got[3].URL, "Pay Open https://shop.test/pay")
		equal(t, "typing was shown, and the chat marked as seen", ana.Typing() == 1 && ana.Seen() > 0, true)
		ana.send(instagram.QuickReply(got[4].Buttons[3]))
		cards := ana.await(6)[5].Elements
		equal(t, "the first card", cards[0].Title+" "+cards[0].Subtitle, "Gold Thu Best")
		ana.send(instagram.Postback(cards[1].Buttons[0]))
		last := ana.await(7)[6]
		equal(t, "the last reply", last.Text, "chose tin")

		w.settle()
		ana.send(instagram.Read(last.ID))
		w.expectNoDeadLetters()
		equal(t, "the statuses", ana.stored("out", "status"), strings.Fields(strings.Repeat("read ", 7)))
		converge(w.world, "the contact's name", []string{"Follower 1"}, func() []string { return w.query("SELECT name FROM contacts") })
		equal(t, "the look-ups of it", w.ig.ProfileLookUps(), 1)
	})
}

func TestOurOwnInstagramEchoIsDroppedAndAPersonsIsKept(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newIGWorld(t, db, instagramLogin)
		w.startMany("all", "ig-api")
		w.ig.FailProfiles(instagram.Fault{Code: 2})
		ana := w.follower(1)

		answer := make(chan struct{})
		w.failIGSends("1 before", instagram.Fault{EchoFirst: true, BlockAnswer: answer})
		ana.say("before")
		ana.expect("1 before")
		ana.expectStored("in", "before: received")
		w.eventually("the echo to wait for its send", func() bool { return w.redis().XLen(t.Context(), "stream:incoming").Val() == 1 })
		close(answer)
		w.settle()

		w.failIGSends("2 after", instagram.Fault{NoEcho: true})
		ana.say("after")
		ana.expectStored("out", "1 before: accepted", "2 after: accepted")
		late := instagram.Echo(instagram.Text("2 after"))
		late.ID = ana.Received()[1].ID
		ana.send(late)

		ana.send(instagram.Echo(instagram.Text("typed in the app")))
		w.expectNoDeadLetters()
		ana.expectStored("out", "1 before: accepted", "2 after: accepted", "typed in the app: sent, human")
		ana.expectStored("in", "before: received", "after: received")
		ana.expect("1 before", "2 after")
	})
}

func TestAnInstagramSendInDoubtIsSettledOnlyByItsOwnEcho(t *testing.T) {
	w := newEmptyWorld(t, sqlite, quickResend).withInstagram()
	w.apply(igChannel(w.addAccount(gram, facebookLogin), "parrot"),
		`{kind: Flow, name: parrot, start: say, blocks: {say: {actions: [{send: "{{ input.text }}"}]}}}`)
	p := w.start("all")
	ana := w.follower(1)

	sends := w.failIGSends("arrived", instagram.Fault{Drop: true, AcceptAnyway: true, EchoFirst: true})
	ana.say("arrived")
	ana.expectStored("out", "arrived: accepted")
	equal(t, "the calls", sends.made(), 1)
	equal(t, "its id", ana.stored("out", "provider_id"), []string{ana.Received()[0].ID})

	// The second "ok" never arrives, and the first one's echo reaches a process that has not sent it.
	echo, lose := make(chan struct{}), make(chan struct{})
	sends = w.failIGSends("ok", instagram.Fault{HoldEcho: echo}, instagram.Fault{Block: lose, Drop: true})
	ana.say("ok")
	ana.expectStored("out", "arrived: accepted", "ok: accepted")
	p.stop()
	p.restart()
	ana.say("ok")
	w.eventually("the second call", func() bool { return sends.made() == 2 })
	close(echo)
	close(lose)
	ana.expect("arrived", "ok", "ok")
	w.expectNoDeadLetters()
	ana.expectStored("out", "arrived: accepted", "ok: accepted", "ok: accepted, resent")
}

// It would otherwise pass for a person's answer from the app, which silences the bot for an hour.
func TestTheLateEchoOfATryInDoubtIsOurs(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newIGWorld(t, db, instagramLogin, "FLOWAI_META_RESEND_AFTER=200ms")
		w.start("all")
		ana, unheard := w.follower(1), instagram.Fault{Drop: true, AcceptAnyway: true, NoEcho: true}
		w.failIGSends("1 resent", unheard)
		ana.say("resent")
		ana.expectStored("out", "1 resent: accepted, resent")
		w.failIGSends("2 refused", unheard, instagram.Fault{Code: 551})
		ana.say("refused")
		ana.expectStored("out", "1 resent: accepted, resent", "2 refused: failed")
		w.failIGSends("3 twice", unheard, unheard, instagram.Fault{Code: 551})
		ana.say("twice")
		ana.expectStored("out", "1 resent: accepted, resent", "2 refused: failed", "3 twice: failed, resent")

		for _, m := range ana.Received() {
			echo := instagram.Echo(instagram.Text(m.Text))
			echo.ID, echo.At = m.ID, m.At
			ana.send(echo)
		}
		ana.say("still there")
		ana.expect("1 resent", "1 resent", "2 refused", "3 twice", "3 twice", "4 still there")
		ana.send(instagram.Echo(instagram.Text("typed in the app")))
		ana.expectStored("out", "1 resent: accepted, resent", "2 refused: failed", "3 twice: failed, resent", "4 still there: accepted", "typed in the app: sent, human")
	})
}

func TestInstagramsWindowAndRefusalsAreExplained(t *testing.T) {
	w := newIGWorld(t, sqlite, instagramLogin)
	w.start("all")
	ana := w.follower(1)
	stale := instagram.Text("stale")
	stale.At = time.Now().Add(-25 * time.Hour)
	mid := ana.send(stale)
	ana.expectStored("out", "1 stale: failed")
	equal(t, "the calls", w.ig.Calls(), 0)

	ana.send(instagram.Reaction(mid, "❤️"))
	w.failIGSends("2 stale", instagram.Fault{Code: 613, Subcode: 2534040})
	ana.send(stale)
	ana.expect("2 stale")

	w.failIGSends("3 blocked", instagram.Fault{Code: 200, Subcode: 1545041})
	ana.say("blocked", "next")
	ana.expectStored("out", "1 stale: failed", "2 stale: accepted", "3 blocked: failed", "4 next: accepted")
	contains(t, "the reasons", strings.Join(ana.stored("out", "error"), "\n"), "more than 24 hours", "may have blocked the account")
}

func TestAnUnsentInstagramMessageIsErasedWithItsFiles(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		const publicURL, picture = "https://flowai.test", "\x89PNG\r\n\x1a\nsomething private"
		w := newEmptyWorld(t, db, "FLOWAI_PUBLIC_URL="+publicURL).withInstagram()
		w.apply(igChannel(w.addAccount(gram, instagramLogin), "mirror"), `
kind: Flow
name: mirror
start: back
blocks:
  back:
    actions:
      - {when: input.media != nil, send: {media: {kind: image, fileId: "{{ input.media?.fileId }}"}}}`)
		p := w.start("all")
		w.ig.OnSend(func(instagram.Message) instagram.Fault { return instagram.Fault{NoEcho: true} })
		ana, url := w.follower(1), w.ig.Host("image/png", []byte(picture))
		typo := ana.send(instagram.Text("helo"))
		ana.send(instagram.Edit(typo, "hello"))
		mid := ana.send(instagram.Attachments("image", url, url).With("text", "my secret"))
		link, signed := strings.CutPrefix(ana.await(2)[1].Media.URL, publicURL)
		equal(t, "what Instagram would fetch", fmt.Sprint(signed, p.request(http.MethodGet, link, nil).body), fmt.Sprint(true, picture))

		ana.send(instagram.Unsend(mid))
		converge(w.world, "the files", []string{"erased", "erased"}, func() []string { return w.query("SELECT status FROM files") })
		w.expectNoDeadLetters()
		equal(t, "the edited text", ana.stored("in", "text")[0], "hello")
		equal(t, "the rows that tell of it", w.count("messages WHERE text || content LIKE '%my secret%' OR content LIKE $1", "%"+url+"%"), 0)
		if a := p.request(http.MethodGet, link, nil); a.status == http.StatusOK {
			t.Errorf("the erased file is still served")
		}
	})
}

func TestARefreshedInstagramTokenIsSharedUntilANewOneIsApplied(t *testing.T) {
	w := newIGWorld(t, postgres, instagramLogin)
	applied := w.changeAccount(gram, func(a *instagram.Account) { a.TokenIssued = time.Now().Add(-59 * 24 * time.Hour) })
	first := w.start("all")
	w.awaitLog("refreshed the access token")
	first.stop()
	w.ig.ExpireToken(applied.AccessToken)
	w.apply(igChannel(applied, "counter")) // the same file again undoes nothing
	w.start("all")
	ana := w.follower(1)
	ana.say("a")
	ana.expect("1 a")
	equal(t, "the refreshes", w.ig.Refreshes(), 1)

	renewed := w.changeAccount(gram, func(a *instagram.Account) { a.AccessToken, a.TokenIssued = "new-"+a.AccessToken, time.Now() })
	ana.say("b", "c")
	open := func() int { return w.count("alerts WHERE resolved_at IS NULL AND message LIKE '%access token%'") }
	w.eventually("an alert", func() bool { return open() == 1 })
	w.apply(igChannel(renewed, "counter"))
	ana.expect("1 a", "2 b", "3 c")
	w.eventually("the alert's end", func() bool { return open() == 0 })
	if everything := w.logs() + strings.Join(w.query("SELECT sealed FROM vault_entries"), ""); strings.Contains(everything, applied.AccessToken) {
		t.Error("a token shows in the logs or in the database")
	}
}
