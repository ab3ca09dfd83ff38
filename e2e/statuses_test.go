//go:build unix

package e2e

import (
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestAStatusNeverMovesBack(t *testing.T) {
	sent, delivered, read := sandbox.Status{Name: "sent"}, sandbox.Status{Name: "delivered"}, sandbox.Status{Name: "read"}
	cases := []struct {
		order [3]sandbox.Status
		want  string
	}{
		{[3]sandbox.Status{sent, delivered, read}, "read"},
		{[3]sandbox.Status{sent, read, delivered}, "read"},
		{[3]sandbox.Status{delivered, sent, read}, "read"},
		{[3]sandbox.Status{delivered, read, sent}, "read"},
		{[3]sandbox.Status{read, sent, delivered}, "read"},
		{[3]sandbox.Status{read, delivered, sent}, "read"},
		{[3]sandbox.Status{sandbox.Failed(131026), sent, sent}, "failed"},
	}
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{NoStatuses: true} })
		w.start("all")
		for i := range cases {
			w.customer(i).say("a")
		}
		for step := range 3 {
			for i, c := range cases {
				who := w.customer(i)
				w.must(who.PostStatus(t.Context(), who.await(1)[0], c.order[step]))
			}
			w.settle() // or one batch would merge them before SQL sees any
		}
		for i, c := range cases {
			w.customer(i).expectStored("out", "1 a: "+c.want)
		}
		equal(t, "the failure's code", w.customer(len(cases) - 1).messages()[1].Failure.Code, 131026)
	})
}

func TestAStatusThatBeatsTheSendAndTheRowIsNotLost(t *testing.T) {
	// Each fails the storing of replies with an error that does not blame the data, so it is waited out.
	holdReplies := map[database]struct{ begin, end string }{
		sqlite: {
			`CREATE TRIGGER hold BEFORE INSERT ON messages WHEN NEW.direction = 'out' BEGIN SELECT json('not yet'); END`,
			`DROP TRIGGER hold`,
		},
		postgres: {
			`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''not yet''; END';
			 CREATE TRIGGER hold BEFORE INSERT ON messages FOR EACH ROW WHEN (NEW.direction = 'out') EXECUTE FUNCTION hold()`,
			`DROP TRIGGER hold ON messages`,
		},
	}
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.exec(holdReplies[db].begin)
		w.start("all")
		w.failSends("1 a", sandbox.Fault{Statuses: sandbox.Statuses("delivered"), StatusesFirst: true})
		ana, bia := w.customer(1), w.customer(2)
		ana.say("a", "b")
		ana.expect("1 a", "2 b")
		// This message's own status is behind "delivered" in the stream.
		bia.say("c")
		bia.expectStored("in", "c: received")
		equal(t, "stored replies", w.count("messages WHERE direction = 'out'"), 0)

		w.exec(holdReplies[db].end)
		w.expectNoDeadLetters()
		ana.expectStored("out", "1 a: delivered", "2 b: read")
	})
}
