//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/backup"
	"github.com/flowai/flowai/internal/localredis"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

func TestAnInstallationMovesToPostgresAndBackWithAllItsWork(t *testing.T) {
	m := newEmptyWorld(t, sqlite, withKey).atMidday()
	w, s3 := m.world, testserver.StartS3(t)
	m.leaveOff(func() {})
	left := w.backUp()

	w.relocate(postgres, embeddedRedis, "FLOWAI_REDIS_PREFIX=shop[1]:", "FLOWAI_MEDIA_URL="+s3.NewURL(), "FLOWAI_BACKUP_URL="+s3.NewURL())
	contains(t, "the restore", w.flowai("restore", left), "flowai was stopped for this backup")
	contains(t, "a second restore", w.fails("restore", left), "the database is not empty")
	between := w.unzip(w.backUp())
	for name, rows := range w.unzip(left) {
		// The commands write to the first two, processes held the leases, and PostgreSQL sorts the words of the last two.
		differs := slices.Contains([]string{"audit_log", "installation", "leases", "contact_words", "knowledge_passages"}, strings.TrimSuffix(path.Base(name), ".jsonl"))
		if diff := cmp.Diff(slices.Sorted(strings.Lines(string(rows))), slices.Sorted(strings.Lines(string(between[name])))); diff != "" && path.Dir(name) == "tables" && !differs {
			t.Errorf("%s (-SQLite +PostgreSQL):\n%s", name, diff)
		}
	}
	contains(t, "where the backup went", w.flowai("backup"), "s3://")

	w.relocate(sqlite, "FLOWAI_REDIS_PREFIX=", "FLOWAI_MEDIA_URL=")
	w.flowai("restore", "--latest")
	w.env = append(w.env, "FLOWAI_BACKUP_URL=")
	m.carryOn()
	m.expectFileWhole()
}

func TestAMoveSendsWhatWaitedAndDoesNotResendWhatWasInDoubt(t *testing.T) {
	w := newWorld(t, sqlite, embeddedRedis, withKey)
	p, ana := w.start("all"), w.customer(1)
	word := make(chan struct{})
	sends := w.failSends("1 a", sandbox.Fault{Drop: true, AcceptAnyway: true, HoldStatuses: word})
	ana.say("a", "b")
	w.awaitLog("a send is in doubt")
	w.eventually("both replies to be stored", func() bool { return w.count("messages WHERE direction = 'out'") == 2 })
	p.kill()
	w.eventually("its Redis to end", func() bool { _, running := localredis.Find(w.dir); return !running })

	file := w.backUp()
	w.relocate(postgres)
	w.flowai("restore", file)
	w.start("all")
	close(word)
	ana.say("c")
	ana.expect("1 a", "2 b", "3 c")
	ana.expectStored("out", "1 a: read", "2 b: read", "3 c: read")
	equal(t, "the sends of the reply in doubt", sends.made(), 1)
	w.expectNoDeadLetters()
}

func TestABackupUnderLoadLetsEveryCustomerGoOn(t *testing.T) {
	w := newWorld(t, sqlite, embeddedRedis, withKey)
	p, crowd := w.start("all"), w.startCrowd()
	crowd.progress(3)
	file := w.backUp()
	crowd.verify()
	contains(t, "a restore beside the server", w.fails("restore", file), "flowai is running there")
	p.stop()

	w.relocate(postgres, quickResend) // a send that was under way first waits for Meta's word
	contains(t, "the restore", w.flowai("restore", file), "All that happened after the backup is lost")
	w.start("all")
	for _, c := range crowd.customers {
		c.say("back")
	}
	for _, c := range crowd.customers {
		var count int
		w.eventually("the reply to "+c.phone, func() bool {
			texts := c.texts()
			_, err := fmt.Sscanf(texts[len(texts)-1], "%d back", &count)
			return err == nil
		})
		if count <= 3 {
			t.Errorf("%s is at message %d, and had three answered before the backup", c.phone, count)
		}
	}
	w.expectNoDeadLetters()
	w.expectNumbersApart()
	equal(t, "the customers' messages without a number", w.count("messages WHERE direction = 'in' AND status = 'pending'"), 0)
}

// withParts is one backup with some parts of another, as if it had taken that long between reading them.
func (w *world) withParts(file, other string, names ...string) string {
	w.t.Helper()
	parts, others := w.unzip(file), w.unzip(other)
	var manifest, theirs backup.Manifest
	w.must(json.Unmarshal(parts["manifest.json"], &manifest))
	w.must(json.Unmarshal(others["manifest.json"], &theirs))
	for _, name := range names {
		parts[name], manifest.Parts[name] = others[name], theirs.Parts[name]
	}
	parts["manifest.json"], _ = json.Marshal(manifest)
	spliced := filepath.Join(w.t.TempDir(), "spliced.zip")
	w.must(os.WriteFile(spliced, zipOf(parts), 0o600))
	return spliced
}

func TestALiveBackupFollowsTheDatabaseAndResendsNothing(t *testing.T) {
	t.Parallel()
	for from, to := range map[database]database{sqlite: postgres, postgres: sqlite} {
		t.Run(string(from), func(t *testing.T) {
			w := newWorld(t, from, withKey)
			w.runFlow(middayFlow, queue("support", ""), agent("helper", ""), startSystem(t).tool("orders"))
			p := w.start("all")
			talker, opened, closed, newcomer, waiting, unheard := w.customer(1), w.customer(2), w.customer(3), w.customer(4), w.customer(5), w.customer(6)
			talker.hears("a", "1 a")
			opened.hears("a", "1 a")
			unheard.hears("a", "1 a")
			ticket := closed.asks("person", "waiting")
			w.addPromo()
			campaign := w.draft(byName, customerList(10, 12))
			w.settle()
			earlier := w.backUp()

			talker.hears("b", "2 b")
			stillOpen := opened.asks("person", "waiting")
			w.admin().do(ticket, "close", "{}")
			closed.expect("person ended: resolved")
			newcomer.hears("a", "1 a")
			unheard.hears("b", "2 b")
			unheard.expectStored("out", "1 a: read", "2 b: read")
			w.settle()
			// As if their statuses had come after the streams were read. The first has a provisional number that is taken.
			w.exec("UPDATE messages SET status = 'pending', seq = 2 WHERE direction = 'in' AND text = 'b' AND chat_id = '" + unheard.chat().ID + "'")
			w.exec("UPDATE messages SET status = 'pending', provider_id = NULL WHERE text = '2 b' AND chat_id = '" + unheard.chat().ID + "'")
			held := make(chan struct{})
			sends := w.failSends("1 x", sandbox.Fault{Block: held})
			waiting.say("x", "y")
			sends.await()
			w.eventually("the second reply", func() bool { return w.count("messages WHERE text = '2 y'") == 1 })
			later := w.backUp()
			close(held)
			waiting.expectStored("out", "1 x: read", "2 y: read")
			p.stop()

			// What is in these states for only milliseconds is put there by hand.
			w.exec("UPDATE campaigns SET status = 'running'")
			w.exec(fmt.Sprintf(`INSERT INTO outbox VALUES (1, 'errand', '%s', '{"id":"errand","chatId":"%[1]s","ticketId":"%s","reply":{"chatId":"%[1]s","channel":"shop",`+
				`"to":{"phone":"%[3]s"},"content":{"text":"from the desk"},"createdAt":"2027-01-01T00:00:00Z"}}')`, w.query("SELECT chat_id FROM tickets WHERE id = $1", stillOpen.ID)[0], stillOpen.ID, opened.phone))
			later = w.withParts(later, w.backUp(), "tables/campaigns.jsonl", "tables/outbox.jsonl")

			w.relocate(to, quickResend)
			contains(t, "the restore", w.flowai("restore", w.withParts(later, earlier, "redis/keys.jsonl", "redis/sessions.jsonl")), `The campaign "Dezembro" is paused`)
			w.start("all")
			// The flow hears again that its ticket has closed.
			closed.expect("person ended: resolved", "person ended: resolved")
			talker.hears("c", "2 c")
			newcomer.hears("b", "1 b")
			unheard.hears("c", "2 c")
			opened.say("hello?")
			w.eventually("the ticket to have the message", func() bool { return w.count("tickets WHERE unread = 2") == 1 })
			w.admin().do(stillOpen, "close", "{}")
			opened.expect("1 a", "a ended: resolved")
			waiting.hears("z", "1 z")
			campaign.expect("paused restored", allRead(0, 2))
			w.expectNoDeadLetters()
			w.expectNumbersApart()
			equal(t, "what may have left", w.query("SELECT text FROM messages WHERE status = 'failed' AND error = $1 ORDER BY text", message.MayHaveLeft),
				[]string{"1 x", "2 b", "2 y", "from the desk"})
			equal(t, "the customers' messages without a number", w.count("messages WHERE direction = 'in' AND status = 'pending'"), 0)
		})
	}
}

func TestOneOfTwoCoresBacksUpAndAFailureRaisesAnAlert(t *testing.T) {
	shelf := filepath.Join(t.TempDir(), "shelf")
	w := newWorld(t, sqlite, "FLOWAI_BACKUP_URL="+shelf)
	w.must(os.WriteFile(shelf, nil, 0o600))
	p := w.start("core")
	contains(t, "the alert", w.expectOpenAlerts("backup")[0].Message, "The scheduled backup failed", shelf)
	p.stop()

	w.must(os.Remove(shelf))
	w.startMany("core", "core")
	w.expectOpenAlerts()
	contains(t, "the check", w.flowai("restore", "--latest", "--check"), "is whole, and the secret key fits")
	equal(t, "the backups that were made", strings.Count(w.logs(), `"backed up"`), 1)
}
