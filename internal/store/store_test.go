package store_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

var noon = time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)

// One suite judges both databases.
func TestStore(t *testing.T) {
	t.Parallel()
	cases := map[string]func(*testing.T, database){
		"many can migrate at once":                     manyCanMigrateAtOnce,
		"a newer schema is refused":                    newerSchemaIsRefused,
		"a snapshot keeps its instant":                 aSnapshotKeepsItsInstantAndStopsNoWriter,
		"a database with data is occupied":             aDatabaseWithAnybodysDataIsOccupied,
		"a redelivery is not a duplicate":              redeliveryIsNotADuplicate,
		"a newcomer met by many at once is one":        newcomerMetByManyIsOne,
		"both forms of a phone are one contact":        bothFormsOfAPhoneAreOneContact,
		"a phone joins a user id":                      phoneJoinsUserID,
		"a late message undoes nothing":                lateMessageUndoesNothing,
		"any text is stored as text":                   anyTextIsStoredAsText,
		"statuses only advance":                        statusesOnlyAdvance,
		"a status finds its message by provider id":    statusFindsMessageByProviderID,
		"history pages follow the committed numbers":   historyFollowsCommittedNumbers,
		"chats page by activity":                       chatsPageByActivity,
		"bad data is not an outage":                    badDataIsNotAnOutage,
		"apply is idempotent and versions flows":       applyIsIdempotentAndVersionsFlows,
		"apply is all or nothing":                      applyIsAllOrNothing,
		"secrets are encrypted":                        secretsAreEncrypted,
		"knowledge is ranked for a question":           passagesAreRankedForAQuestion,
		"knowledge is replaced whole":                  aDocumentIsReplacedWhole,
		"knowledge follows its resource":               documentsFollowTheirResource,
		"drafts refuse a stale revision":               draftsRefuseAStaleRevision,
		"profile changes can be repeated":              profileChangesCanBeRepeated,
		"a chat can begin with us":                     aChatCanBeginWithUs,
		"a sensitive answer is masked":                 aSensitiveAnswerIsMasked,
		"the latest edit stands in any order":          theLatestEditStandsInAnyOrder,
		"an edit of a sensitive answer is masked":      anEditOfASensitiveAnswerIsMasked,
		"a revocation erases in any order":             aRevocationErasesInAnyOrder,
		"a customer who moves stays one contact":       aCustomerWhoMovesStaysOneContact,
		"the latest marketing choice stands":           theLatestMarketingChoiceStands,
		"every table about people is accounted for":    everyTableAboutPeopleIsAccountedFor,
		"an erasure takes one person's rows":           anErasureTakesOnePersonsRows,
		"retention removes only what is old":           retentionRemovesOnlyWhatIsOld,
		"merges can be chained":                        mergesCanBeChained,
		"a promise goes to one message":                aPromiseGoesToOneMessage,
		"a receipt can cover earlier replies":          aReceiptCanCoverEarlierReplies,
		"records are kept once and pruned":             recordsAreKeptOnceAndPruned,
		"reports cover what an upgrade finds":          reportsCoverWhatAnUpgradeFinds,
		"a long name holds up no report":               aLongNameHoldsUpNoReport,
		"a count that fails leaves no trace":           aCountThatFailsLeavesNoTrace,
		"a price is counted once, on delivery":         aPriceIsCountedOnceOnDelivery,
		"api keys are hashed and can be revoked":       apiKeysAreHashed,
		"sessions, links and throttles expire":         sessionsLinksAndThrottlesExpire,
		"audit entries of one millisecond keep order":  auditEntriesOfOneMillisecondKeepTheirOrder,
		"admins cannot demote each other":              adminsCannotDemoteEachOther,
		"dead letters are kept once and byte for byte": deadLettersAreKeptOnce,
	}
	postgres := testserver.StartPostgres(t)
	for name, run := range cases {
		t.Run("postgres/"+name, func(t *testing.T) {
			t.Parallel()
			run(t, database(postgres.NewDatabase(t)))
		})
		t.Run("sqlite/"+name, func(t *testing.T) {
			t.Parallel()
			run(t, database("sqlite://"+filepath.Join(t.TempDir(), "a folder #1", "flowai.db")))
		})
	}
}

// database is the URL of an empty database.
type database string

func (d database) tryOpen(keyByte byte) (*store.Store, error) {
	return store.Open(context.Background(), store.Options{URL: string(d), Key: bytes.Repeat([]byte{keyByte}, 32), Now: func() time.Time { return noon }})
}

func (d database) open(t *testing.T) *store.Store {
	t.Helper()
	s, err := d.tryOpen(1)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func (d database) connect(t *testing.T) *sql.DB {
	t.Helper()
	driver, source := "pgx", string(d)
	if file, found := strings.CutPrefix(source, "sqlite://"); found {
		driver, source = "sqlite", file
		check(t, os.MkdirAll(filepath.Dir(file), 0o700))
	}
	db, err := sql.Open(driver, source)
	check(t, err)
	return db
}

// value runs a statement as an analyst would, and returns its first value.
func (d database) value(t *testing.T, statement string) string {
	t.Helper()
	db := d.connect(t)
	defer db.Close()
	var value string
	check(t, db.QueryRow(statement).Scan(&value))
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func isOutage(err error) bool {
	var cause interface{ Outage() bool }
	return errors.As(err, &cause) && cause.Outage()
}

func arrival(from message.Address, providerID string) store.Arrival {
	return store.Arrival{
		ID: ids.New(noon), From: store.Sender{Channel: "shop", ChannelType: "whatsapp", Address: from, Name: "Customer"},
		Message: message.Inbound{ProviderID: providerID, Type: "text", Text: providerID, SentAt: noon},
		Content: []byte(`{}`), OpensWindow: noon,
	}
}

func phone(digits string) message.Address { return message.Address{Phone: digits} }

func receive(t *testing.T, s *store.Store, a store.Arrival) store.Receipt {
	t.Helper()
	receipts, err := s.Receive(t.Context(), []store.Arrival{a})
	check(t, err)
	return receipts[0]
}

func history(t *testing.T, s *store.Store, chatID string) []store.Message {
	t.Helper()
	messages, err := s.Messages(t.Context(), store.MessageQuery{ChatID: chatID, Limit: 100})
	check(t, err)
	return messages
}

func manyCanMigrateAtOnce(t *testing.T, d database) {
	installations := make([]string, 6)
	var wg sync.WaitGroup
	for i := range installations {
		wg.Go(func() {
			s, err := d.tryOpen(1)
			if err == nil {
				defer s.Close()
				installations[i], err = s.InstallationID(t.Context())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	for _, id := range installations {
		equal(t, "installation id", id, d.value(t, "SELECT value FROM installation WHERE name = 'id'"))
	}
}

func newerSchemaIsRefused(t *testing.T, d database) {
	d.open(t)
	d.value(t, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true) RETURNING version_id")
	if _, err := d.tryOpen(1); err == nil || !strings.Contains(err.Error(), "run a newer flowai") {
		t.Fatalf("got %v", err)
	}
}

func TestALostDatabaseIsAnOutageThatPasses(t *testing.T) {
	t.Parallel()
	postgres := testserver.StartPostgres(t)
	s := database(postgres.NewDatabase(t)).open(t)
	batch := []store.Arrival{arrival(phone("5511900000001"), "m1")}

	postgres.Kill()
	if _, err := s.Receive(t.Context(), batch); !isOutage(err) {
		t.Fatalf("got %v, want an outage", err)
	}
	postgres.Start()
	testserver.Eventually(t, "the store to work again", func() bool {
		_, err := s.Receive(t.Context(), batch)
		return err == nil
	})
}
