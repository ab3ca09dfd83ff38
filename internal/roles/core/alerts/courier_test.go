//go:build unix

package alerts

func eachBeginningAndEndIsToldOnce(f *fixture) {
	f.raise("old")
	f.resolve("old")
	f.skip(2 * staleAfter)
	f.raise("backup")
	f.raise("webhook:crm")
	f.looks(1)
	f.expectMail([]string{"+backup", "+webhook:crm"})

	f.raise("backup") // in other words
	f.resolve("webhook:crm")
	f.looks(settleLooks - 1)
	f.expectMail()
	f.looks(3)
	f.expectMail([]string{"-webhook:crm"})

	f.raise("webhook:crm")
	f.looks(2)
	f.expectMail([]string{"+webhook:crm"})
}

func aFlappingAlertMakesNoFlood(f *fixture) {
	// No look ever finds it open.
	for range 4 {
		f.raise("webhook:crm")
		f.resolve("webhook:crm")
		f.looks(settleLooks / 2)
	}
	f.expectMail([]string{"+webhook:crm"})
	f.looks(settleLooks)
	f.expectMail([]string{"-webhook:crm"})
}

func noticesWaitForTheMailServer(f *fixture) {
	f.mailDown = true
	f.raise("backup")
	f.raise("webhook:crm")
	f.looks(1)
	f.resolve("webhook:crm")
	f.looks(settleLooks)
	f.equal("the cause", f.expectOpen("destination/email", "backup")[0].Params["cause"], "451 try again later")

	f.mailDown = false
	f.looks(backoffLooks + 1)
	f.expectMail([]string{"+backup", "-webhook:crm"})
	f.expectOpen("backup")
}
