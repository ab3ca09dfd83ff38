//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestChoicesMatchByNumberOrTitleButNotFromAnOldMenu(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: ask
variables: {round: 0}
blocks:
  ask:
    actions:
      - set: {round: round + 1}
      - send: {text: "Pergunta {{ round }}", buttons: [{id: s, title: Sim}, {id: n, title: Não}]}
    input: {type: choice}
    next: echo
  echo:
    actions: [{send: "escolheu {{ input.choice }}"}]
    next: ask`)
	w.start("all")
	ana := w.customer(1)
	ana.hears("oi", "Pergunta 1")
	ana.hears("2", "escolheu n", "Pergunta 2")
	ana.hears("SIM", "escolheu s", "Pergunta 3")
	ana.hears("nao", "escolheu n", "Pergunta 4")

	before := len(ana.Received())
	ana.tap(ana.Received()[0], "Sim")
	w.settle()
	again := ana.Received()[before:]
	if texts := strings.Join(ana.texts()[before:], "\n"); strings.Contains(texts, "escolheu") || !strings.HasSuffix(texts, "Pergunta 4") {
		t.Fatalf("the old button was answered with %q", texts)
	}
	asked := ana.texts()
	ana.tap(again[len(again)-1], "Não")
	ana.expect(append(asked, "escolheu n", "Pergunta 5")...)
}

func TestEveryKindOfContentIsDeliveredAndStored(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: show
variables: {answers: null}
blocks:
  show:
    actions:
      - send: {text: Map, media: {kind: image, url: "https://example.com/map.png"}, typing: true, pause: 1s}
      - send: {location: {latitude: -23.5, longitude: -46.6, name: Shop}}
      - send: {text: Pay, link: {url: "https://example.com/pay", title: Open}}
      - send: {template: {name: due, language: pt_BR, body: ["two\nlines"]}}
      - send: {cards: [{title: A, text: cheap}, {title: B, imageUrl: "https://example.com/b.png"}]}
      - send: {text: Day, buttons: [Mon, Tue, Wed, Thu]}
    input: {type: choice}
    next: month
  month:
    actions:
      - send: {text: "{{ input.choice }} of", buttons: [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]}
    input: {type: choice}
    next: form
  form:
    actions:
      - send: {text: "{{ input.choice }} it is", form: {flowId: "77", button: Fill, screen: START}}
    input: {type: form, save: answers}
    next: done
  done:
    actions: [{send: "Aged {{ answers.age }}"}]`)
	w.start("all")
	ana := w.customer(1)
	ana.say("hi")
	ana.tap(ana.await(7)[6], "Thu")
	contains(t, "the menu", ana.await(8)[7].Text, "Thu of", "1. Jan", "12. Dec")
	ana.hears("12", "Dec it is")
	answers, err := sandbox.FormReply(ana.Received()[8], map[string]any{"age": 7})
	w.must(err)
	ana.send(answers)

	var types []string
	for _, m := range ana.await(10) {
		types = append(types, m.Type)
	}
	equal(t, "the types", types, []string{"image", "location", "cta_url", "template", "text", "image", "list", "text", "flow", "text"})
	equal(t, "the last reply", ana.Received()[9].Text, "Aged 7")
	equal(t, "the template's parameters", ana.Received()[3].Template.Parameters, []string{"two lines"})
	equal(t, "the times that typing was shown", ana.Typing(), 1)
	w.expectNoDeadLetters()
	equal(t, "the first stored replies", w.query("SELECT type, text FROM messages WHERE direction = 'out' ORDER BY seq LIMIT 4"), []string{
		"image", "Map\n[image] https://example.com/map.png", "location", "[location] Shop (-23.5, -46.6)",
		"interactive", "Pay\nOpen: https://example.com/pay", "template", "[template due] two lines",
	})
}

func TestAPauseHoldsOnlyItsChatAndOutlivesTheProcess(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: answer
blocks:
  answer:
    actions:
      - {when: input.text == "slow", send: {text: thought, pause: 8s, typing: true}}
      - send: done`)
	p, ana, bia := w.start("all"), w.customer(1), w.customer(2)
	ana.say("slow")
	w.eventually("the typing indicator", func() bool { return ana.Typing() > 0 })
	bia.hears("quick", "done")
	p.stop()
	p.restart()

	ana.expect("thought", "done")
	if bia.Received()[0].At.After(ana.Received()[0].At) {
		t.Error("one chat waited for another's pause")
	}
	equal(t, "the times that typing was shown", ana.Typing(), 1)
}

func TestEntryRulesPickTheFlowOfANewSession(t *testing.T) {
	w := newWorld(t, sqlite)
	named := func(name string) string { return strings.Replace(oneTurnFlow(name), "counter", name, 1) }
	rules := `, entry: [{keywords: [promoção], flow: sale}, {ads: ["42"], flow: ad}]}`
	w.apply(named("sale"), named("ad"), strings.TrimSuffix(channel(w.shopNumber(), "counter"), "}")+rules)
	w.start("all")
	w.customer(1).hears("Quero a PROMOCAO!", "sale")

	fromAd := sandbox.Text("hi")
	fromAd.Object["referral"] = map[string]any{"source_type": "ad", "source_id": "42"}
	w.customer(2).send(fromAd)
	w.customer(2).expect("ad")

	w.customer(3).hears("hi", "1 hi")
	w.customer(3).hears("promoção", "2 promoção")
}
