//go:build unix

package e2e

import (
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestBothSpellingsOfAMobileNumberAreOneContact(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("all")
		spellings := [][2]string{
			{"5521976540001", "552176540001"},
			{"552176540002", "5521976540002"},
			{"5215512340003", "525512340003"},
			{"541123450004", "5491123450004"},
		}
		for _, phones := range spellings {
			first, second := w.customerOf(shop, sandbox.Customer{Phone: phones[0]}), w.customerOf(shop, sandbox.Customer{Phone: phones[1]})
			first.say("a")
			first.expect("1 a")
			second.say("b")
			second.expect("1 a", "2 b")
			equal(t, "the chat found by either spelling", first.chat().ID, second.chat().ID)
		}
		equal(t, "contacts", w.count("contacts"), len(spellings))
	})
}

func TestALandlineGainsNoDigit(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	landline := w.customerOf(shop, sandbox.Customer{Phone: "552132100001"})
	landline.say("a")
	equal(t, "the reply's address", landline.await(1)[0].To, "+552132100001")
	equal(t, "the contact's phone", landline.chat().Contact.Phone, "+552132100001")

	w.customerOf(shop, sandbox.Customer{Phone: "5521932100001"}).say("b")
	w.settle()
	equal(t, "contacts, with the mobile that has a 9 before the same digits", w.count("contacts"), 2)
}

func TestACustomerWithoutAPhoneIsAnsweredAndKnownOnceItShows(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("all")
		hidden := w.customerOf(shop, sandbox.Customer{UserID: "BR.40417"})
		hidden.say("a")
		equal(t, "the reply's address", hidden.await(1)[0].To, "BR.40417")

		shown := w.customerOf(shop, sandbox.Customer{UserID: "BR.40417", Phone: "5511970000001"})
		shown.say("b")
		shown.expect("1 a", "2 b")
		equal(t, "contacts", w.count("contacts"), 1)
		chat := shown.chat()
		equal(t, "the chat's addresses", []string{chat.UserID, chat.Contact.Phone}, []string{"BR.40417", "+5511970000001"})
	})
}
