//go:build unix

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"
)

const webchatBot = `
kind: Flow
name: concierge
start: ask
variables: {cpf: ""}
sensitive: [cpf]
blocks:
  ask:
    actions:
      - send: {text: "Shall we begin? 👋", buttons: [{id: go, title: Begin}]}
    input: {}
    next: question
  question:
    actions:
      - send: {text: "You chose {{ input.choice }}", pause: 1500ms, typing: true}
      - send: {text: Too late, expires: 1s}
      - send: Your CPF?
    input: {save: cpf}
    next: thanks
  thanks:
    actions:
      - send: "Noted: {{ cpf }}"`

func TestAVisitorTalksToAFlowFromTwoTabs(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newEmptyWorld(t, db)
		w.apply(webchatBot, webchatChannel(site, "concierge"))
		gateways := w.startMany(webchatRole, "webchat-gateway,orchestrator,engine,core")
		ana, stranger := w.loggedIn(site, "ana@shop.example", "Ana"), w.visitor(site)
		phone := w.loggedIn(site, "ana@shop.example", "Ana")
		tab, otherTab, strangersTab := ana.connect(gateways[0]), phone.connect(gateways[1]), stranger.connect(gateways[0])

		for range 2 {
			ana.send(map[string]any{"clientId": "first-message", "text": "<b>olá</b>"})
		}
		ana.tap(ana.await(1)[0], "Begin")
		equal(t, "the typing event", string(otherTab.await("typing", 1)[0]), `{"ms":1500}`)
		ana.expect("Shall we begin? 👋", "You chose go", "Your CPF?")
		phone.say("52998224725")
		for _, socket := range []*chatSocket{tab, otherTab} {
			socket.expect("Shall we begin? 👋", "You chose go", "Your CPF?", "Noted: 52998224725")
		}
		own := otherTab.items()[slices.IndexFunc(otherTab.items(), func(i chatItem) bool { return i.Direction == "in" })]
		equal(t, "the visitor's own message in the other tab", []any{own.ClientID, own.Seq, own.Content.Text}, []any{"first-message", 0, "<b>olá</b>"})

		w.expectNoDeadLetters()
		whole := phone.history("")
		equal(t, "the history", textsOfItems(whole.Items), []string{"<b>olá</b>", "Shall we begin? 👋", "Begin", "You chose go", "Your CPF?", "***", "Noted: ***"})
		equal(t, "its cursor and clientId", []any{whole.Cursor, whole.More, whole.Items[0].ClientID}, []any{8, false, "first-message"})
		equal(t, "the history after 6", textsOfItems(ana.history("after=6").Items), []string{"***", "Noted: ***"})
		equal(t, "the history before 3", textsOfItems(ana.history("before=3").Items), []string{"<b>olá</b>", "Shall we begin? 👋"})
		equal(t, "what a stranger sees", append(stranger.history("after=0").Items, strangersTab.items()...), nil)
		equal(t, "the contact", w.query("SELECT name, user_id FROM contacts JOIN chats ON contact_id = contacts.id"), []string{"Ana", "site/user/ana@shop.example"})

		replies := repliesAmong(whole.Items)
		receipt := func(from visitor, status string, of chatItem) {
			equal(t, "the answer to a receipt", from.post("/receipts", fmt.Sprintf(`{"status": %q, "id": %q}`, status, of.ID)).status, http.StatusNoContent)
		}
		receipt(stranger, "read", replies[3])
		receipt(ana, "delivered", replies[2])
		receipt(ana, "read", replies[1])
		converge(w, "the replies' statuses", []string{"read", "read", "failed", "delivered", "sent"}, func() []string {
			return w.query("SELECT status FROM messages WHERE direction = 'out' ORDER BY seq")
		})
	})
}

// A chatClient does as the protocol asks of a widget.
type chatClient struct {
	visitor
	socket        *chatSocket
	cursor, ready int
	known         map[string]chatItem
}

// transcript takes in what the socket has heard, and reads the history only when it is told to.
func (c *chatClient) transcript() []string {
	items := c.socket.items()
	for ready, more := len(c.socket.heard("ready")), false; ready > c.ready || more; c.ready = ready {
		page := c.history(fmt.Sprint("after=", c.cursor))
		items, c.cursor, more = append(items, page.Items...), page.Cursor, page.More
	}
	for _, item := range repliesAmong(items) {
		c.known[item.ID] = item
	}
	return textsOfItems(slices.SortedFunc(maps.Values(c.known), func(a, b chatItem) int { return cmp.Compare(a.Seq, b.Seq) }))
}

func (c *chatClient) moveTo(gateway *process) {
	c.transcript()
	c.socket, c.ready = c.connect(gateway), 0
}

func TestVisitorsLoseNothingWithTheirGatewayOrRedis(t *testing.T) {
	w := newEmptyWorld(t, postgres, shortLease)
	w.apply(counterFlow, webchatChannel(site, "counter"))
	processes := w.startMany(webchatRole, webchatRole, "orchestrator,engine,core")
	doomed, survivor := processes[0], processes[1]
	clients := make([]*chatClient, 8)
	for i := range clients {
		v := w.visitor(site)
		clients[i] = &chatClient{visitor: v, socket: v.connect(doomed), known: map[string]chatItem{}}
	}
	var want []string
	// Each text goes with the same clientId from all visitors, and from each as often as it is asked for.
	say := func(from, to int) {
		for turn := from; turn <= to; turn++ {
			for _, c := range clients {
				c.send(map[string]any{"clientId": fmt.Sprint("message-", turn), "text": fmt.Sprint("m", turn)})
			}
			if turn > len(want) {
				want = append(want, fmt.Sprintf("%d m%d", turn, turn))
			}
		}
	}
	expectAll := func() {
		for _, c := range clients {
			converge(w, "a visitor's replies", want, c.transcript)
		}
	}

	say(1, 8)
	doomed.kill()
	say(7, 14)
	for _, c := range clients {
		c.moveTo(survivor)
	}
	expectAll()

	w.settle()
	before := len(clients[0].socket.heard("ready"))
	w.redisServer.Kill()
	refused := clients[0].post("/messages", `{"clientId": "message-15", "text": "m15"}`)
	equal(t, "the answer without Redis", refused.status, http.StatusServiceUnavailable)
	clients[0].expect(want...)
	w.redisServer.Start()
	clients[0].socket.await("ready", before+1)
	survivor.awaitReady()
	say(15, 16)
	expectAll()

	doomed.restart()
	survivor.stop()
	contains(t, "why the socket closed", clients[0].socket.awaitEnd(), "1001", "shutting down")
	w.expectNoDeadLetters()
	equal(t, "the stored messages", w.count("messages"), 2*len(want)*len(clients))
}

func TestAReplyThatIsStoredAfterTheCatchUpStillArrives(t *testing.T) {
	w := newEmptyWorld(t, sqlite)
	w.apply(counterFlow, webchatChannel(site, "counter"))
	processes := w.startMany(webchatRole, "orchestrator")
	gateway, orchestrator := processes[0], processes[1]
	v := w.visitor(site)
	v.say("hello")
	w.eventually("the message to be routed", func() bool { return w.count("messages WHERE status = 'received'") == 1 })
	orchestrator.stop()
	witness := v.connect(gateway)
	w.start("engine")
	witness.expect("1 hello")

	late := &chatClient{visitor: v, socket: v.connect(gateway), known: map[string]chatItem{}}
	equal(t, "the replies while none is stored", late.transcript(), nil)
	orchestrator.restart()
	converge(w, "the late tab's replies", []string{"1 hello"}, late.transcript)
}
