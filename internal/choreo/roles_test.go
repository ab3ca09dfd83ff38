package choreo

import (
	"context"
	"fmt"
	"strconv"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
)

// Small stand-ins for the roles, which the tests put together as they need.

type (
	handler[T any] = func(context.Context, Delivery[T]) (Outcome, error)

	// A task is an entry of an ordered group that has no sessions.
	task = Delivery[event.Summary]
	turn = Delivery[event.Flow]
	send = Delivery[event.Outgoing]
)

func tasks(key string, texts ...string) []Output {
	return each(texts, func(text string) Output { return To(topology.Summary, key, event.Summary{ChatID: text}) })
}

func textOf(d task) string { return d.Event.ChatID }

func worker(h handler[event.Summary]) Consumer[event.Summary] {
	return Consumer[event.Summary]{Stream: topology.Summary, Group: "core-summary", Each: h}
}

// record is an output for a bulk group, which shows what was committed.
func record(key, text string) Output {
	return To(topology.Analytics, key, event.Analytics{Name: text})
}

func records(w *world) []string {
	return each(entries(w, topology.Analytics), func(e entry[event.Analytics]) string { return e.event.Name })
}

// says is a customer's messages as a gateway publishes them.
func says(session string, texts ...string) []Output {
	return each(texts, func(text string) Output { return To(topology.Incoming, session, event.Incoming{Name: text}) })
}

func conversation(session string) Conversation {
	return Conversation{SessionID: session, Chat: event.Chat{ID: "chat of " + session}}
}

func reply(session, text string) Output {
	return Reply(session, event.Outgoing{Content: message.Content{Text: text}})
}

func orchestrator(changes ...func(*Conversation)) Consumer[event.Incoming] {
	return Consumer[event.Incoming]{Stream: topology.Incoming, Group: "orchestrator",
		Batch: func(_ context.Context, batch []Delivery[event.Incoming]) ([]Outcome, error) {
			return each(batch, func(d Delivery[event.Incoming]) Outcome {
				known := conversation(d.Key)
				for _, change := range changes {
					change(&known)
				}
				return Outcome{Conversation: &known, Input: &event.Input{MessageID: d.ID, Text: d.Event.Name}}
			}), nil
		}}
}

func engine(h handler[event.Flow]) Consumer[event.Flow] {
	return Consumer[event.Flow]{Stream: topology.Flow, Group: "engine", Each: h}
}

func agent(h handler[event.Agent]) Consumer[event.Agent] {
	return Consumer[event.Agent]{Stream: topology.Agent, Group: "agent", Each: h}
}

func desk(h handler[event.Helpdesk]) Consumer[event.Helpdesk] {
	return Consumer[event.Helpdesk]{Stream: topology.Helpdesk, Group: "core", Each: h}
}

func sender(h handler[event.Outgoing]) Consumer[event.Outgoing] {
	return Consumer[event.Outgoing]{Stream: topology.OutgoingMeta, Group: "send", Each: h}
}

// counter answers the nth message of a session with "n text".
func counter(_ context.Context, d turn) (Outcome, error) {
	n, _ := strconv.Atoi(string(d.Session.State))
	return Outcome{
		State: []byte(strconv.Itoa(n + 1)),
		Emit:  []Output{reply(d.Key, fmt.Sprint(n+1, " ", d.Event.Input.Text))},
	}, nil
}

// sink is a consumer that only notes what it is given.
func sink[T any](stream topology.Stream[T], group string, seen *journal[Delivery[T]]) Consumer[T] {
	return Consumer[T]{Stream: stream, Group: group, Batch: func(_ context.Context, batch []Delivery[T]) ([]Outcome, error) {
		seen.add(batch...)
		return nil, nil
	}}
}

func collect[T any](w *world, stream topology.Stream[T], group string) *journal[Delivery[T]] {
	seen := &journal[Delivery[T]]{}
	w.run(sink(stream, group, seen))
	return seen
}

func (w *world) deadLetters() *journal[Delivery[event.Dead]] {
	return collect(w, topology.Dead, "core-dead")
}

// replies runs both groups of stream:outgoing-meta, and gives what the ordered one sees.
func (w *world) replies() *journal[send] {
	collect(w, topology.OutgoingMeta, "persist")
	return collect(w, topology.OutgoingMeta, "send")
}

func said(d send) string { return d.Event.Content.Text }

// byKey sorts deliveries into their lanes.
func byKey[T any](deliveries []Delivery[T], text func(Delivery[T]) string) map[string][]string {
	lanes := map[string][]string{}
	for _, d := range deliveries {
		lanes[d.Key] = append(lanes[d.Key], text(d))
	}
	return lanes
}

type outage struct{}

func (outage) Error() string { return "the database is away" }
func (outage) Outage() bool  { return true }

// receive puts a customer's messages in the mailbox, where no orchestrator runs.
func (w *world) receive(session string, texts ...string) {
	w.t.Helper()
	w.publish(says(session, texts...)...)
	work(byHand(w, orchestrator()))
}
