package choreo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// The seed is fixed in TestMain. To search further: go test -run Interleaving -rapid.seed=0 -rapid.checks=5000
func TestEveryInterleavingMatchesTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		m := newMachine(rt, newWorld(trial{t, rt}, stoppedClock, hourLease))
		actions := map[string]func(*rapid.T){}
		// An action is listed once for each time that it should be more likely than the rarest.
		for _, a := range []struct {
			name   string
			weight int
			do     func()
		}{
			{"publish", 3, m.publish}, {"fetch", 8, m.fetch}, {"checkpoint", 2, m.checkpoint}, {"conclude", 2, m.conclude},
			{"commit", 10, m.commit}, {"repeat", 2, m.repeat}, {"crash", 1, m.crash}, {"expire", 1, m.expire},
			{"tick", 2, m.tick}, {"take over", 1, m.takeOver}, {"post", 1, m.post},
		} {
			for i := range a.weight {
				actions[fmt.Sprint(i, " ", a.name)] = func(*rapid.T) { a.do() }
			}
		}
		rt.Repeat(actions)
		m.drain()
	})
}

// A trial lets the helpers fail one of rapid's cases instead of the whole test.
type trial struct {
	testing.TB
	rt *rapid.T
}

func (t trial) Cleanup(f func())                  { t.rt.Cleanup(f) }
func (t trial) Fatal(args ...any)                 { t.rt.Fatal(args...) }
func (t trial) Fatalf(format string, args ...any) { t.rt.Fatalf(format, args...) }
func (t trial) Errorf(format string, args ...any) { t.rt.Fatalf(format, args...) }

// The two roles that are not modes.
const (
	roleIntake topology.Mode = "intake"
	roleSender topology.Mode = "sender"
)

// A machine does what consumers' loops would, in any order, and predicts every answer of Redis.
type machine struct {
	rt       *rapid.T
	w        *world
	models   map[string]*model
	replicas [2][]*actor
	runs     []*run
	labels   int
	// current is the run whose handler is being called.
	current *run
	// calm makes every handler just finish.
	calm bool
}

// An actor is one role in one life of one replica.
type actor struct {
	*hand
	role topology.Mode
}

type run struct {
	by    *actor
	job   *job
	model *model
	epoch int
	// held is whether the entry is still this run's, and known whether its actor still thinks so.
	held, known bool
	checkpoints []*wireCommit
	last        *wireCommit
	// effect is what the last commit does to the model.
	effect func()
}

func newMachine(rt *rapid.T, w *world) *machine {
	m := &machine{rt: rt, w: w, models: map[string]*model{}}
	for _, session := range []string{"wa-a", "wa-b"} {
		m.models[session] = &model{mode: topology.ModeFlow, timers: map[string]*modelTimer{}}
	}
	m.replicas = [2][]*actor{m.boot(), m.boot()}
	return m
}

func (m *machine) boot() []*actor {
	intake := Consumer[event.Incoming]{Stream: topology.Incoming, Group: "orchestrator", Each: m.intake}
	return []*actor{
		{byHand(m.w, intake), roleIntake},
		{byHand(m.w, engine(func(_ context.Context, d turn) (Outcome, error) {
			return m.play(d.Key, d.Session, d.Event.Kind, d.Event.Input)
		})), topology.ModeFlow},
		{byHand(m.w, agent(func(_ context.Context, d Delivery[event.Agent]) (Outcome, error) {
			return m.play(d.Key, d.Session, d.Event.Kind, d.Event.Input)
		})), topology.ModeAgent},
		{byHand(m.w, desk(func(_ context.Context, d Delivery[event.Helpdesk]) (Outcome, error) {
			return m.play(d.Key, d.Session, d.Event.Kind, d.Event.Input)
		})), topology.ModeHuman},
		{byHand(m.w, sender(m.send)), roleSender},
	}
}

func draw[T any](m *machine, what string, among ...T) T {
	if m.calm {
		return among[0]
	}
	return among[rapid.IntRange(0, len(among)-1).Draw(m.rt, what)]
}

func (m *machine) label(kind string) string {
	m.labels++
	return fmt.Sprint(kind, m.labels)
}

func (m *machine) session() (string, *model) {
	id := draw(m, "session", "wa-a", "wa-b")
	return id, m.models[id]
}

// pick gives a run that fits, or nil.
func (m *machine) pick(fits func(*run) bool) *run {
	candidates := slices.DeleteFunc(slices.Clone(m.runs), func(r *run) bool { return !fits(r) })
	if len(candidates) == 0 {
		return nil
	}
	return draw(m, "run", candidates...)
}

func (m *machine) equal(what string, got, want any) { equal(m.w.t, what, got, want) }

// The handlers. Each leaves in its run what a successful commit must mean.

func (m *machine) intake(_ context.Context, d Delivery[event.Incoming]) (Outcome, error) {
	s := m.current.model
	m.current.effect = func() {
		m.equal("the next to come in", []string{d.Event.Name}, s.published[:min(1, len(s.published))])
		s.published, s.box = s.published[1:], append(s.box, modelMail{label: d.Event.Name})
	}
	return Outcome{Conversation: new(conversation(d.Key)), Input: &event.Input{Text: d.Event.Name}}, nil
}

func (m *machine) send(_ context.Context, d send) (Outcome, error) {
	s, epoch := m.current.model, m.current.epoch
	m.current.effect = func() {
		m.equal("the next reply's number", int(d.Seq), s.sent+1)
		want := s.replies[s.sent]
		m.equal("the next reply", []any{said(d), d.Overruled}, []any{want.text, want.byBot && want.epoch < epoch})
		s.sent++
	}
	return Outcome{}, nil
}

func (m *machine) play(key string, session Session, label string, input *event.Input) (Outcome, error) {
	r, s := m.current, m.current.model
	if input != nil {
		label = input.Text
	}
	text := fmt.Sprintf("%s by %s;", label, r.by.role)
	outcome := Outcome{State: append(session.State, text...), Emit: []Output{reply(key, text)}}
	also := func() {}

	switch plan := draw(m, "plan", "answer", "hand over", "timer", "hand over", "timer", "cancel", "wait", "outage", "die"); plan {
	case "wait":
		return Outcome{Wait: time.Second}, nil
	case "outage":
		return Outcome{}, outage{}
	case "die":
		r.effect = func() {
			if s.consume().handoff && r.by.role != topology.ModeHuman {
				s.handTo(topology.ModeHuman, event.KindHandoff)
			}
		}
		return Outcome{}, errHopeless
	case "hand over":
		mode, label := draw(m, "mode", topology.ModeAgent, topology.ModeFlow, topology.ModeHuman), m.label("handoff")
		outcome.HandTo = mailFor(mode, label)
		also = func() { s.handTo(mode, label) }
	case "timer", "cancel":
		name, timer := draw(m, "timer", "x", "y"), &modelTimer{at: m.w.now().Add(time.Second), label: m.label("timer")}
		if plan == "cancel" {
			outcome.Cancel = []string{name}
		} else {
			outcome.Timers = []Timer{{Name: name, At: timer.at, Mail: mailFor(topology.ModeFlow, timer.label)}}
		}
		also = func() {
			if s.cancel(name); plan == "timer" {
				s.timers[name] = timer
			}
		}
	}
	r.effect = func() {
		m.equal("the turn", []any{label, r.by.role, session.Mode, string(session.State)}, []any{s.box[0].label, s.handler(), s.mode, s.state})
		s.state += text
		s.reply(text)
		s.consume()
		also()
	}
	return outcome, nil
}

func mailFor(mode topology.Mode, label string) *Mail {
	return map[topology.Mode]*Mail{
		topology.ModeFlow:  MailTo(topology.Flow, event.Flow{Kind: label}),
		topology.ModeAgent: MailTo(topology.Agent, event.Agent{Kind: label}),
		topology.ModeHuman: MailTo(topology.Helpdesk, event.Helpdesk{Kind: label}),
	}[mode]
}

// The actions.

func (m *machine) publish() {
	id, s := m.session()
	for range draw(m, "burst", 1, 2, 3) {
		label := m.label("input")
		s.published = append(s.published, label)
		m.w.publish(says(id, label)...)
	}
}

func (m *machine) takeOver() {
	id, s := m.session()
	label := m.label("takeover")
	s.takeOver(label)
	for range draw(m, "calls", 1, 2) {
		m.w.takeOver(label, id)
	}
}

func (m *machine) post() {
	id, s := m.session()
	label := m.label("post")
	s.box = append(s.box, modelMail{label: label, mode: topology.ModeFlow})
	for range draw(m, "calls", 1, 2) {
		m.w.post(label, id)
	}
}

func (m *machine) tick() {
	m.w.pass(time.Second)
	for _, s := range m.models {
		s.fire(m.w.now())
	}
}

func (m *machine) beat(a *actor) stepRequest {
	request := stepRequest{Beat: true}
	for _, r := range m.runs {
		if r.by == a && r.known {
			request.Running = append(request.Running, r.job.entry)
		}
	}
	return request
}

func (m *machine) fetch() {
	replica, want := draw(m, "replica", 0, 1), draw(m, "want", 4, 1)
	beats, replyLost := draw(m, "beats", true, false), draw(m, "reply lost", false, false, false, false, true)
	for _, a := range m.replicas[replica] {
		var request stepRequest
		if beats {
			request = m.beat(a)
		}
		request.Want = want
		for _, j := range a.step(request).taken {
			s := m.models[j.field(fieldKey)]
			if slices.ContainsFunc(m.runs, func(r *run) bool { return r.held && r.model == s && r.by.role == a.role }) {
				m.rt.Fatalf("two runs of %s at once in %s", j.field(fieldKey), a.role)
			}
			if j.hasTurn() {
				m.equal("progress", string(j.memo.Progress), s.progress)
			}
			if !replyLost {
				m.runs = append(m.runs, &run{by: a, job: j, model: s, epoch: s.epoch, held: true, known: true})
			}
		}
	}
}

// submit sends a commit, which must be accepted only if the run has both its entry and, if it had one, the turn.
func (m *machine) submit(r *run, commit *wireCommit) (verdict string) {
	if r.job.hasTurn() && r.epoch != r.model.epoch {
		r.held = false
	}
	verdict = verdictLost
	if r.held {
		verdict = verdictOK
	}
	m.equal("verdict on "+commit.Act, r.by.commit(commit), verdict)
	return verdict
}

func unconcluded(r *run) bool { return r.known && r.last == nil }

func (m *machine) checkpoint() {
	r := m.pick(func(r *run) bool { return unconcluded(r) && r.job.hasTurn() })
	if r == nil {
		return
	}
	r.job.submit = func(commit *wireCommit) string {
		r.checkpoints = append(r.checkpoints, commit)
		return m.submit(r, commit)
	}
	text := m.label("moment")
	err := r.job.checkpoint(Outcome{Emit: []Output{reply(r.job.field(fieldKey), text)}, Progress: append(r.job.memo.Progress, '.')})
	m.equal("released", errors.Is(err, ErrReleased), !r.held)
	if r.known = r.held; r.held {
		r.model.progress += "."
		r.model.reply(text)
	}
}

func (m *machine) conclude() { m.handle(m.pick(unconcluded)) }

func (m *machine) handle(r *run) {
	if r != nil && r.last == nil {
		m.current, r.effect = r, func() {}
		r.last = r.by.run(context.Background(), []*job{r.job})[0].commit
	}
}

func (m *machine) commit() {
	r := m.pick(func(r *run) bool { return r.known })
	if r == nil {
		return
	}
	m.handle(r)
	if m.submit(r, r.last) == verdictOK {
		r.effect()
	}
	r.held, r.known = false, false
}

// repeat sends again what was sent before, as after a lost reply, however long ago.
func (m *machine) repeat() {
	r := m.pick(func(r *run) bool { return len(r.checkpoints) > 0 || !r.known })
	switch {
	case r == nil:
	case !r.known && r.last != nil:
		m.submit(r, r.last)
	case draw(m, "the latest", true, false) || len(r.checkpoints) == 1:
		m.submit(r, r.checkpoints[len(r.checkpoints)-1])
	default:
		m.equal("verdict on an old checkpoint", r.by.commit(r.checkpoints[0]), verdictLost)
	}
}

// crash replaces a replica. Its runs stay, for their commits may still be on the wire.
func (m *machine) crash() { m.replicas[draw(m, "replica", 0, 1)] = m.boot() }

// expire lets a lease pass in which only one replica is heard from.
func (m *machine) expire() {
	alive := m.replicas[draw(m, "survivor", 0, 1)]
	for range 5 {
		m.w.advance(m.w.opts.Lease / 3)
		for _, a := range alive {
			a.step(m.beat(a))
		}
	}
	for _, r := range m.runs {
		r.held = r.held && slices.Contains(alive, r.by)
	}
}

// drain lets one healthy replica finish all. Then nothing may be left, in the model or in Redis.
func (m *machine) drain() {
	m.calm = true
	m.crash()
	m.expire()
	for before := -1; before < len(m.runs); {
		before = len(m.runs)
		m.w.advance(time.Minute)
		m.tick()
		m.fetch()
		for slices.ContainsFunc(m.runs, func(r *run) bool { return r.known }) {
			m.commit()
		}
	}
	replies := 0
	for id, s := range m.models {
		m.equal(id+": not come in, not handled, not fired, not sent", []int{len(s.published), len(s.box), len(s.timers), len(s.replies) - s.sent}, []int{0, 0, 0, 0})
		m.equal(id+": state", m.w.redis.HGet(context.Background(), m.w.key("session:"+id), "state").Val(), s.state)
		replies += s.sent
	}
	m.equal("distinct ids of replies", distinct(idsOn(m.w, topology.OutgoingMeta)), replies)
	work(byHand(m.w, sink(topology.OutgoingMeta, "persist", &journal[send]{})), byHand(m.w, sink(topology.Dead, "core-dead", &journal[Delivery[event.Dead]]{})))
	m.equal("left in Redis", m.w.leftovers(), []string(nil))
}
