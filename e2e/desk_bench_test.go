//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	deskTarget = 100 * time.Millisecond
	// deskRound is how many requests of a sort one round makes.
	deskRound = 200
)

// BenchmarkDesk times the desk's reads over HTTP, one at a time, with 1,000,000
// messages and 100,000 tickets in PostgreSQL. It takes some minutes, most of
// them to load and index the messages.
func BenchmarkDesk(b *testing.B) {
	desk := newBusyDesk(b)
	common, middling, rare, phrases := desk.sampleWords()
	each := func(format string, values []string) (paths []string) {
		for _, value := range values {
			paths = append(paths, fmt.Sprintf(format, url.QueryEscape(value)))
		}
		return paths
	}
	var prefixes []string
	for _, word := range rare {
		prefixes = append(prefixes, string([]rune(word)[:3]))
	}
	// The attendant may open all of these.
	const ofSupport = ` FROM chats JOIN contacts ON contacts.id = contact_id
		WHERE chats.id IN (SELECT chat_id FROM tickets WHERE queue = 'support') ORDER BY md5(chats.id) LIMIT 200`
	const search = "/search?q=%s"
	for _, read := range []struct {
		name  string
		paths []string
	}{
		{"mine", []string{"/tickets?assignee=me&status=assigned,held"}},
		{"waiting", []string{"/tickets?status=waiting"}},
		{"all", []string{"/tickets?status=waiting,assigned,held"}},
		{"closed", []string{"/tickets?status=closed", "/tickets?status=closed&queue=returns"}},
		{"counts", []string{"/tickets/counts"}},
		{"earlier-tickets", each("/tickets?contactId=%s", desk.column("SELECT contacts.id"+ofSupport))},
		{"history", each("/chats/%s/messages?order=desc", desk.column("SELECT chats.id"+ofSupport))},
		{"search-rare-word", each(search, rare)},
		{"search-middling-word", each(search, middling)},
		{"search-common-word", each(search, common)},
		{"search-prefix", each(search, prefixes)},
		{"search-three-words", each(search, phrases)},
		{"search-contact-name", each(search, desk.column("SELECT split_part(name, ' ', 1) || ' ' || split_part(name, ' ', 3)"+ofSupport))},
		{"search-phone", each(search, desk.column("SELECT substr(contacts.phone, 4)"+ofSupport))},
	} {
		for _, role := range []string{"admin", "attendant"} {
			b.Run(read.name+"/"+role, func(b *testing.B) { desk.time(b, role, read.paths) })
		}
	}
}

// time fails if the target is missed, or if the answers are so empty that their speed proves nothing.
func (d *busyDesk) time(b *testing.B, role string, paths []string) {
	var took []time.Duration
	var filled int
	for b.Loop() {
		for i := range deskRound {
			began := time.Now()
			a := d.call(b, http.MethodGet, paths[i%len(paths)], "", "Cookie", d.cookies[role])
			took = append(took, time.Since(began))
			var found struct {
				Items, Contacts, Messages []struct{}
				Open                      int
			}
			if err := json.Unmarshal([]byte(a.body), &found); err != nil {
				b.Fatal(err)
			}
			filled += min(1, len(found.Items)+len(found.Contacts)+len(found.Messages)+found.Open)
		}
	}
	slices.Sort(took)
	p95 := took[len(took)*95/100]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "ms-p50")
	b.ReportMetric(p95.Seconds()*1000, "ms-p95")
	if filled < len(took)*9/10 {
		b.Errorf("only %d of %d answers held anything", filled, len(took))
	}
	if p95 > deskTarget {
		b.Errorf("p95 is %v, and the target is %v", p95, deskTarget)
	}
}

// sampleWords sorts the words of 4,000 messages of the whole year by how often they occur. A phrase is how one of them begins.
func (d *busyDesk) sampleWords() (common, middling, rare, phrases []string) {
	counts := map[string]int{}
	for _, text := range d.column("SELECT text FROM messages WHERE queue = 'support' ORDER BY md5(id) LIMIT 4000") {
		words := strings.Fields(text)
		if len(words) >= 3 {
			phrases = append(phrases, strings.Join(words[:3], " "))
		}
		for _, word := range words {
			counts[word]++
		}
	}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		switch n := counts[word]; {
		case n >= 100:
			common = append(common, word)
		case n >= 3:
			middling = append(middling, word)
		case n == 1:
			rare = append(rare, word)
		}
	}
	return common, spreadOver(middling), spreadOver(rare), phrases
}

// spreadOver picks a round's worth, evenly.
func spreadOver(words []string) (picked []string) {
	for i := range deskRound {
		picked = append(picked, words[i*len(words)/deskRound])
	}
	return picked
}
