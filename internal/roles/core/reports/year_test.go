package reports_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/flowai/flowai/internal/roles/core/reports"
)

// A year is the history of testdata/year.sql. It is asked about in a zone with summer time and
// half an hour's offset, by a supervisor who is outside the restricted queue6.
type year struct{ conversations int }

const (
	yearZone  = "America/St_Johns"
	yearRange = "?from=2026-02-28&to=2027-03-01&timezone=" + yearZone
	asks      = 47
)

var yearBegan = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

func (y year) interval() int { return 364 * 24 * 3600 / y.conversations }
func (y year) chats() int    { return y.conversations * 2 / 5 }

func (year) resources() string {
	blocks := `hello: {next: menu}, menu: {input: {}, outputConditions: [{when: input.text == "help", next: person}], next: "ask{{ input.text }}"},
		person: {type: humanAttendance, next: bye}, confirm: {input: {}, next: bye}, bye: {actions: [{send: Bye}]}`
	for i := range asks {
		blocks += fmt.Sprintf(", ask%d: {input: {}, next: confirm}", i)
	}
	return "{kind: Queue, name: queue6, restricted: true}\n---\n{kind: Flow, name: bot, start: hello, blocks: {" + strings.ReplaceAll(blocks, "\n\t\t", " ") + "}}"
}

func (y year) fill(r replica, database string) {
	format := "to_timestamp(%d + %s)"
	if strings.HasPrefix(database, "sqlite:") {
		format = "datetime(%d + %s, 'unixepoch') || '+00:00'"
	}
	at := func(seconds string) string { return fmt.Sprintf(format, yearBegan.Unix(), seconds) }
	script, err := template.New("year.sql").Funcs(template.FuncMap{"at": at}).ParseFiles("testdata/year.sql")
	must(r.t, err)
	var statements strings.Builder
	must(r.t, script.Execute(&statements, map[string]int{"Conversations": y.conversations, "Interval": y.interval(), "Chats": y.chats()}))
	r.exec(statements.String())
}

// figures are counts by what they are of, and have no zeros.
type figures map[string]int64

func (f figures) add(n int64, of ...any) {
	if n != 0 {
		f[strings.TrimSpace(fmt.Sprintln(of...))] += n
	}
}

func (f figures) addSeries(s reports.Series, periods []string, of ...any) {
	for i, n := range s.Counts {
		f.add(n, append(of, periods[i])...)
	}
}

// A talk is one conversation of the year.
type talk struct {
	i, chat int
	channel string
	// day gives the local date some seconds into it.
	day func(seconds int) string
}

func (t talk) resolver() string {
	return []string{"people", "people", "people", "people", "agent", "flow", "flow", "flow", "flow", "flow"}[t.i%10]
}
func (t talk) visibleTicket() bool   { return t.resolver() == "people" && t.i%7 != 6 }
func (t talk) messageAt(k int) int   { return k/2*600 + k%2*(k+t.i%97) }
func (t talk) ask() string           { return fmt.Sprint("ask", t.i%asks) }
func (t talk) resolutionSecs() int64 { return int64(3600 + t.i%997) }

func (y year) expect(count func(figures, talk)) figures {
	zone, _ := time.LoadLocation(yearZone)
	want := figures{}
	for i := range y.conversations {
		count(want, talk{i, i % y.chats(), []string{"shop", "insta", "site"}[i%y.chats()%3], func(seconds int) string {
			return yearBegan.Add(time.Duration(i*y.interval()+seconds) * time.Second).In(zone).Format(time.DateOnly)
		}})
	}
	return want
}

// concealed reports whether a chat has ever been in the restricted queue.
func (y year) concealed(chat int) bool {
	for i := chat; i < y.conversations; i += y.chats() {
		if i%10 < 5 && i%7 == 6 {
			return true
		}
	}
	return false
}

// A yearCheck is a request, and a judge of its answer.
type yearCheck struct {
	name, path string
	check      func(t testing.TB, answer string)
}

func checking[Report any](name, path string, want func() figures, read func(figures, Report)) yearCheck {
	path, more, _ := strings.Cut(path, "?")
	return yearCheck{name, path + yearRange + "&" + more, func(t testing.TB, answer string) {
		var decoded Report
		if rows, isCSV := any(&decoded).(*[][]string); isCSV {
			var err error
			*rows, err = csv.NewReader(strings.NewReader(answer)).ReadAll()
			must(t, err)
		} else {
			must(t, json.Unmarshal([]byte(answer), &decoded))
		}
		got, wanted := figures{}, want()
		read(got, decoded)
		equal(t, name+": how many figures", len(got), max(len(wanted), 1))
		for of, n := range wanted {
			if got[of] != n {
				t.Fatalf("%s: %s is %d, and should be %d", name, of, got[of], n)
			}
		}
	}}
}

func (y year) each(count func(figures, talk)) func() figures {
	return func() figures { return y.expect(count) }
}

func (y year) checks() []yearCheck {
	return append(y.tallyChecks(),
		checking("events", "/events", y.each(func(f figures, t talk) {
			if !y.concealed(t.chat) {
				f.add(1, "started")
				f.add(1, fmt.Sprint("chose", t.i%5))
			}
		}), func(f figures, r reports.EventsReport) {
			for _, item := range r.Items {
				f.add(item.Count, item.Name)
			}
		}),
		checking("event-by-property", "/event?name=started&property=topic", y.each(func(f figures, t talk) {
			if !y.concealed(t.chat) {
				f.add(1, t.ask(), t.day(0))
			}
		}), func(f figures, r reports.EventReport) {
			for _, value := range r.Values {
				f.addSeries(value.Series, r.Periods, value.Value)
			}
		}),
		y.serviceCheck("queue", func(t talk) []string { return []string{fmt.Sprint("queue", t.i%7)} }),
		y.serviceCheck("attendant", func(t talk) []string { return []string{fmt.Sprint("user", t.i%23)} }),
		y.serviceCheck("tag", func(t talk) []string { return []string{fmt.Sprint("tag", t.i%17), "any"} }),
		y.serviceCheck("field", func(t talk) []string { return []string{fmt.Sprint("plan", t.chat%11)} }),
		checking("ticket-rows", "/tickets.csv", y.each(func(f figures, t talk) {
			if t.visibleTicket() {
				f.add(1, t.i+1, t.day(0), t.i%61, t.resolutionSecs())
			}
		}), func(f figures, rows [][]string) {
			for _, row := range rows[1:] {
				f.add(1, row[0], row[2][:10], row[13], row[17])
			}
		}),
	)
}

func (y year) tallyChecks() []yearCheck {
	return []yearCheck{
		checking("volume", "/volume", y.each(func(f figures, t talk) {
			f.add(1, t.channel, "conversations", t.day(0))
			for k := range 8 {
				f.add(1, t.channel, []string{"in", "out"}[k%2], t.day(t.messageAt(k)))
			}
		}), func(f figures, r reports.VolumeReport) {
			for _, c := range r.Channels {
				f.addSeries(c.In, r.Periods, c.Channel, "in")
				f.addSeries(c.Out, r.Periods, c.Channel, "out")
				f.addSeries(c.Conversations, r.Periods, c.Channel, "conversations")
			}
		}),
		checking("resolution", "/resolution", y.each(func(f figures, t talk) { f.add(1, t.resolver(), t.day(0)) }),
			func(f figures, r reports.ResolutionReport) {
				f.addSeries(r.Flow, r.Periods, "flow")
				f.addSeries(r.Agent, r.Periods, "agent")
				f.addSeries(r.People, r.Periods, "people")
			}),
		checking("billing", "/billing", y.each(func(f figures, t talk) {
			for k := 1; k < 8 && t.channel == "shop"; k += 2 {
				price := "free service"
				if k == 1 {
					price = []string{"billed marketing", "billed utility"}[min(t.i%4, 1)]
				}
				f.add(1, price, t.day(t.messageAt(k)))
			}
		}), func(f figures, r reports.BillingReport) {
			for _, item := range r.Items {
				f.addSeries(item.Billed, r.Periods, "billed", item.Category)
				f.addSeries(item.Free, r.Periods, "free", item.Category)
			}
		}),
		checking("traffic", "/traffic?flow=bot", y.each(func(f figures, t talk) {
			path := []string{"hello", "menu", t.ask(), "confirm", "bye"}
			if t.resolver() != "flow" {
				path = []string{"hello", "menu", "person", "bye"}
			} else if t.i%13 == 0 {
				path = path[:3]
				f.add(1, "dropped", t.ask())
			}
			for i, block := range path {
				if f.add(1, "entered", block); i > 0 {
					f.add(1, path[i-1], "to", block)
				}
			}
		}), func(f figures, r reports.TrafficReport) {
			for _, b := range r.Blocks {
				f.add(b.Entered, "entered", b.Block)
				f.add(b.Dropped, "dropped", b.Block)
			}
			for _, arrow := range r.Arrows {
				f.add(arrow.Count, arrow.From, "to", arrow.To)
			}
		}),
	}
}

func (y year) serviceCheck(by string, keys func(talk) []string) yearCheck {
	return checking("service-by-"+by, "/service?field=plan&by="+by, func() figures {
		resolutions := map[string][]int64{}
		want := y.expect(func(f figures, t talk) {
			if !t.visibleTicket() {
				return
			}
			f.add(1, t.day(0))
			for _, key := range keys(t) {
				resolutions[key] = append(resolutions[key], t.resolutionSecs())
				f.add(int64(t.i%61), key, "waits")
				f.add(int64(t.messageAt(3)), key, "first responses")
				f.add(int64(5+7+2*(t.i%97)), key, "later responses")
				if t.i%3 == 0 {
					f.add(1, key, "rated", 1+t.i/10%5)
				}
			}
		})
		for key, times := range resolutions {
			slices.Sort(times)
			n := int64(len(times))
			want.add(times[int(math.Ceil(float64(9*n)/10))-1], key, "p90")
			want.add(times[(n-1)/2]+times[n/2], key, "twice the median")
			for of, count := range map[string]int64{" waits": n, " first responses": n, " later responses": 2 * n} {
				want[key+of] = int64(math.Round(float64(want[key+of]*1000) / float64(count)))
			}
		}
		return want
	}, func(f figures, r reports.ServiceReport) {
		for i, period := range r.ByPeriod {
			f.add(int64(period.Tickets), r.Periods[i])
		}
		for _, g := range r.Groups {
			for of, mean := range map[string]float64{"waits": g.Wait.Mean, "first responses": g.FirstResponse.Mean, "later responses": g.Responses.Mean} {
				f.add(int64(math.Round(mean*1000)), g.Key, of)
			}
			f.add(int64(g.Resolution.P90), g.Key, "p90")
			f.add(int64(g.Resolution.Median*2), g.Key, "twice the median")
			for mark, n := range g.Satisfaction.Marks {
				f.add(int64(n), g.Key, "rated", mark+1)
			}
		}
	})
}
