package reports_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/roles/core/reports"
	"github.com/flowai/flowai/internal/store"
)

const (
	admin, supervisor = store.RoleAdmin, store.RoleSupervisor
	days              = "?from=2027-03-13&to=2027-03-15"
)

func TestReports(t *testing.T) {
	t.Parallel()
	cases := map[string]func(*testing.T, string){
		"a history that is counted at once":            countedAtOnce,
		"a history that comes backwards and twice":     countedBackwards,
		"what is deleted leaves only nameless figures": figuresOutlastTheirRows,
		"replicas count a made-up year once":           replicasCountOnce,
		"a bad request names its fault":                badRequestsAreRefused,
	}
	for kind, newDatabase := range databases(t) {
		for name, run := range cases {
			t.Run(kind+"/"+name, func(t *testing.T) {
				t.Parallel()
				run(t, newDatabase(t))
			})
		}
	}
}

func newShop(t *testing.T, database string) replica {
	r := newReplica(t, database, shopResources)
	r.exec(people)
	r.exec(strings.Join(shopHistory(), ";"))
	return r
}

func countedAtOnce(t *testing.T, database string) {
	r := newShop(t, database)
	r.expectTallies()
	r.expectTickets()
	r.expectEvents()
}

func countedBackwards(t *testing.T, database string) {
	r := newReplica(t, database, shopResources)
	r.exec(people)
	for _, statement := range slices.Backward(shopHistory()) {
		r.exec(statement)
		r.count()
	}
	r.exec(strings.Join(shopHistory(), ";"))
	r.expectTallies()
	r.expectTickets()
}

func figuresOutlastTheirRows(t *testing.T, database string) {
	r := newShop(t, database)
	s := r.reports.Store
	must(t, s.PruneRecords(t.Context(), now))
	must(t, s.Expire(t.Context(), store.Retention{Messages: 1}))
	r.expectTickets()

	erasure, err := s.AcceptErasure(t.Context(), "bia", store.AuditEntry{}, now)
	must(t, err)
	must(t, s.ErasePerson(t.Context(), erasure.Person, nil))
	r.expectTallies()
	equal(t, "tickets", get[reports.ServiceReport](r, admin, "/service"+days).Total.Tickets, 3)
	r.expectCSV(admin, "/events.csv"+days, "event,count", "bought,4")
	var rows int
	must(t, r.db.QueryRow("SELECT count(*) FROM (SELECT chat_id FROM flow_turns UNION ALL SELECT chat_id FROM report_chats WHERE chat_id = 'bia') held").Scan(&rows))
	equal(t, "turns, and what is held of Bia", rows, 0)
}

func (r replica) expectCSV(role, path string, rows ...string) {
	r.t.Helper()
	equal(r.t, path, r.text(role, path), "\ufeff"+strings.Join(rows, "\r\n")+"\r\n")
}

func (r replica) expectTallies() {
	r.expectCSV(supervisor, "/volume.csv"+days, "period,channel,messages_in,messages_out,conversations",
		"2027-03-13,shop,7,6,1", "2027-03-13,site,2,0,2", "2027-03-14,shop,3,5,2", "2027-03-14,site,1,0,0", "2027-03-15,shop,0,0,0", "2027-03-15,site,2,0,1")
	for zone, want := range map[string]string{
		"America/Sao_Paulo": "{15 [9 4 2]} {11 [6 5 0]} {6 [3 2 1]}",
		"Asia/Kolkata":      "{16 [7 7 2]} {11 [3 8 0]} {7 [4 2 1]}",
		// Its 14th begins at 05:00, and its 15th at 04:00.
		"America/New_York": "{14 [9 3 2]} {10 [6 4 0]} {6 [4 1 1]}",
	} {
		volume := get[reports.VolumeReport](r, supervisor, "/volume"+days+"&timezone="+zone)
		equal(r.t, "in, out and conversations in "+zone, fmt.Sprint(volume.In, volume.Out, volume.Conversations), want)
	}
	recent := get[reports.VolumeReport](r, supervisor, "/volume?step=month")
	equal(r.t, "the default range", fmt.Sprint(recent.Coverage, recent.In, recent.Channels[1].ReportedChannel),
		"{2027-02-14 2027-03-15 America/Sao_Paulo month [2027-02-14 2027-03-01] 0} {16 [0 16]} {site webchat}")

	r.expectCSV(supervisor, "/resolution.csv"+days, "period,channel,flow,agent,people",
		"2027-03-13,shop,0,0,1", "2027-03-13,site,0,1,1", "2027-03-14,shop,1,0,1", "2027-03-14,site,0,0,0", "2027-03-15,shop,0,0,0", "2027-03-15,site,0,0,1")
	r.expectCSV(supervisor, "/billing.csv"+days+"&step=month", "period,channel,category,billed,free",
		"2027-03-13,shop,marketing,2,0", "2027-03-13,shop,service,0,2", "2027-03-13,shop,utility,1,0")

	r.expectCSV(supervisor, "/traffic.csv"+days+"&flow=bot", "block,title,entered,dropped,waiting,failed,finished",
		"menu,Main menu,5,1,1,0,0", "order,,2,1,0,0,0", "hello,,5,0,0,1,0", "bye,,2,0,0,0,2", "person,,2,0,0,0,0")
	equal(r.t, "arrows", fmt.Sprint(get[reports.TrafficReport](r, supervisor, "/traffic"+days+"&flow=bot").Arrows),
		"[{hello menu 4} {menu order 2} {menu person 2} {order bye 1} {person bye 1}]")
	equal(r.t, "flows", fmt.Sprint(get[reports.FlowsReport](r, supervisor, "/flows"+days).Items), "[{bot 16}]")
	equal(r.t, "a flow that is not published", get[reports.TrafficReport](r, supervisor, "/traffic?flow=draft").Blocks, []reports.BlockTraffic{})
}

func (r replica) expectTickets() {
	service := get[reports.ServiceReport](r, admin, "/service"+days)
	equal(r.t, "all tickets", service.Total, report.Service{
		Tickets: 4, Breached: 1, Satisfaction: report.Satisfaction{Count: 2, Mean: 3.5, Marks: [5]int{0, 1, 0, 0, 1}},
		Wait: report.Spread{Count: 2, Mean: 65, Median: 65, P90: 100}, FirstResponse: report.Spread{Count: 2, Mean: 360, Median: 360, P90: 600},
		Responses: report.Spread{Count: 3, Mean: 120, Median: 50, P90: 300}, Resolution: report.Spread{Count: 3, Mean: 4000, Median: 3600, P90: 7200},
	})
	for i, want := range []string{"1 120", "1 0", "2 600"} {
		equal(r.t, "tickets and first response on "+service.Periods[i], fmt.Sprint(service.ByPeriod[i].Tickets, service.ByPeriod[i].FirstResponse.Mean), want)
	}
	for _, c := range []struct{ role, query, want string }{
		{admin, "", "Support:2 :1 legal:1"},
		{admin, "&by=attendant", "Rita:2 :1 Saul:1"},
		{admin, "&by=tag", ":2 refund:2 late:1"},
		{admin, "&by=field&field=plan", "gold:2 :1 3:1"},
		{admin, "&by=tag&queue=legal", "refund:1"},
		{supervisor, "", "Support:2 :1"},
		{supervisor, "&by=tag&queue=legal", ""},
	} {
		var groups []string
		for _, g := range get[reports.ServiceReport](r, c.role, "/service"+days+c.query).Groups {
			groups = append(groups, fmt.Sprint(g.Name, ":", g.Tickets))
		}
		equal(r.t, c.role+c.query, strings.Join(groups, " "), c.want)
	}
	_, rows, _ := strings.Cut(r.text(supervisor, "/service.csv"+days), "\r\n")
	equal(r.t, "the queues' rows", rows, "Support,2,0,1,30,30,30,1,120,120,120,3,120,50,300,2,5400,5400,7200,1,0,0,0,0,1\r\n,1,1,0,,,,0,,,,0,,,,0,,,,0,0,0,0,0,0\r\n")
	r.expectCSV(supervisor, "/tickets.csv"+days+"&field=plan",
		"number,id,opened_at,closed_at,status,open_reason,close_reason,channel,contact,phone,queue,attendant,tags,"+
			"wait_s,first_response_s,later_responses,later_response_mean_s,resolution_s,breached,rating,field:plan",
		`1,k1,2027-03-13 15:20:00,2027-03-13 16:20:00,closed,human_handoff,,shop,'=Bia,'+5531988880002,support,Rita,"late, refund",30,120,2,30,3600,false,5,gold`,
		"6,k6,2027-03-14 12:00:00,2027-03-14 14:00:00,closed,outbound,,shop,Eva,,support,Rita,,,,1,300,7200,false,,gold",
		"3,k3,2027-03-15 05:00:01,,waiting,human_handoff,,site,Caio,,,,,,,0,,,true,,")
}

func (r replica) expectEvents() {
	r.expectCSV(admin, "/events.csv"+days, "event,count", "bought,5", "complained,1")
	r.expectCSV(supervisor, "/event.csv"+days+"&name=bought", "period,event,count", "2027-03-13,bought,2", "2027-03-14,bought,1", "2027-03-15,bought,1")
	r.expectCSV(supervisor, "/event.csv"+days+"&name=bought&property=size", "period,event,size,count",
		"2027-03-13,bought,'=L,2", "2027-03-14,bought,42,1", "2027-03-15,bought,,1")
	for role, want := range map[string]string{
		admin:      "{5 [2 1 2]} [case gift note size] [{=L {2 [2 0 0]}} { {1 [0 0 1]}} {42 {1 [0 1 0]}} {secret {1 [0 0 1]}}]",
		supervisor: "{4 [2 1 1]} [gift note size] [{=L {2 [2 0 0]}} { {1 [0 0 1]}} {42 {1 [0 1 0]}}]",
	} {
		event := get[reports.EventReport](r, role, "/event"+days+"&name=bought&property=size")
		equal(r.t, "what is shown to the "+role, fmt.Sprint(event.Series, event.Properties, event.Values), want)
	}
}

func replicasCountOnce(t *testing.T, database string) {
	y := year{conversations: 2600}
	replicas := []replica{newReplica(t, database, y.resources()), newReplica(t, database, y.resources())}
	y.fill(replicas[0], database)
	var counting sync.WaitGroup
	for _, r := range replicas {
		counting.Go(func() {
			_, err := r.reports.Store.CountBacklog(t.Context(), nil)
			equal(t, "the error", err, nil)
		})
	}
	counting.Wait()
	for _, c := range y.checks() {
		c.check(t, replicas[1].text(supervisor, c.path))
	}
}

func badRequestsAreRefused(t *testing.T, database string) {
	r := newReplica(t, database, shopResources)
	for path, cause := range map[string]string{
		"/volume?from=09/03/2027":                   "write it like 2027-03-09",
		"/volume.csv?to=2027-02-30":                 "is not a day",
		"/billing?from=2027-03-16":                  "the last day is before the first",
		"/resolution?from=2010-01-01":               "at most 3660 days",
		"/flows?from=0001-01-01&to=0001-01-02":      "begins in 2000 or later",
		"/volume?from=2027-02-12&step=hour":         "at most 31 days",
		"/tickets.csv?timezone=Mars/Olympus":        "there is no time zone",
		"/events?timezone=Local":                    "there is no time zone",
		"/service?by=field":                         "needs the name of a contact's field",
		"/service?by=mood":                          "query.by",
		"/traffic":                                  "query.flow",
		"/event?name=" + strings.Repeat("x", 1_001): "query.name",
	} {
		if answer := r.ask(admin, path); answer.Code != http.StatusUnprocessableEntity || !strings.Contains(answer.Body.String(), cause) {
			t.Errorf("%.50s: HTTP %d: %s", path, answer.Code, answer.Body)
		}
	}
	for _, path := range []string{"/event?name=%00%ff'&property=%00", "/traffic?flow=%00%ff'", "/service?by=field&field=%00@field?&queue=%ff"} {
		if body := r.text(admin, path); strings.Contains(body, "null") {
			t.Errorf("%s: a list is null in %s", path, body)
		}
	}
}
