//go:build unix

package alerts

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/store"
)

// run records runs of a tool by their statuses, and looks.
func (f *fixture) run(tool string, statuses ...int) {
	var records []store.Record[event.ToolExecution]
	for _, status := range statuses {
		f.skip(time.Second)
		run := event.ToolExecution{Tool: tool, Status: status, At: f.clock()}
		if status != 200 {
			run.Error = "about Ana's order"
		}
		records = append(records, store.Record[event.ToolExecution]{ID: ids.New(f.clock()), Event: run})
	}
	f.must(f.store.SaveToolRuns(f.t.Context(), records))
	f.looks(1)
}

func aToolFailsByItsLatestRuns(f *fixture) {
	f.run("crm", 404, 404, 404, 422, 400, 404)
	f.run("erp", 500, 0, 200, 401, 429)
	f.expectOpen()
	f.run("erp", 503)
	f.equal("the message", f.expectOpen("tool/erp")[0].Message,
		"The tool erp has failed in 5 of its latest 6 calls, and the last of those was answered with HTTP 503. Check the system that it calls, and its credentials.")

	f.run("erp", 200, 200, 0, 200, 200, 0, 200, 200) // now only 4 of 10
	f.expectOpen("tool/erp")
	f.run("erp", 200)
	f.expectOpen()

	f.run("erp", 0, 0, 0, 0, 0)
	f.expectOpen("tool/erp")
	f.resolve("tool/erp") // by a person
	f.looks(2)
	f.expectOpen()
	f.run("erp", 0)
	f.expectOpen("tool/erp")
	f.skip(toolMemory)
	f.looks(1)
	f.expectOpen()
}

func deadLettersAlertUntilSeen(f *fixture) {
	bury := func(id string) {
		f.must(f.store.SaveDeadLetters(f.t.Context(), []store.DeadLetter{{ID: id, CreatedAt: f.clock().Add(-time.Minute)}}))
		f.looks(1)
	}
	bury("a")
	f.expectOpen(kindDeadLetters)
	f.resolve(kindDeadLetters) // by a person
	f.looks(2)
	f.expectOpen()
	bury("b") // it died before the alert was closed, but was stored after
	f.equal("the count", f.expectOpen(kindDeadLetters)[0].Params["count"], "2")
	f.must(f.store.MarkReplayed(f.t.Context(), "b"))
	f.looks(1)
	f.equal("the count", f.expectOpen(kindDeadLetters)[0].Params["count"], "1")
	f.must(f.store.MarkReplayed(f.t.Context(), "a"))
	f.looks(1)
	f.expectOpen()
}

func aSpentBudgetEndsWithItsDay(f *fixture) {
	f.raise("llm-budget/agent:helper")
	f.skip(12*time.Hour - 2*interval)
	f.looks(1)
	f.expectOpen("llm-budget/agent:helper")
	f.looks(1)
	f.expectOpen()
}

// applyToken gives the channel a token that Meta knows.
func (f *fixture) applyToken(token string, expires int64) {
	f.number = sandbox.Number{AccessToken: token, TokenExpires: expires}
	documents, err := resource.LoadFile("shop.yaml", strings.NewReader(fmt.Sprintf(`
{kind: Channel, name: shop, type: whatsapp, flow: hi, phoneNumberId: "1", wabaId: "2", accessToken: %s, appSecret: a, verifyToken: v}
---
{kind: Flow, name: hi, start: hi, blocks: {hi: {actions: [{send: hi}]}}}`, token)), nil)
	f.must(err)
	_, err = f.store.Apply(f.t.Context(), documents, false)
	f.must(err)
	f.must(f.catalog.Refresh(f.t.Context()))
}

func aTokenIsWatchedUntilItIsReplaced(f *fixture) {
	const day = 24 * time.Hour
	f.applyToken("first", f.clock().Add(8*day).Unix())
	f.looks(3)
	f.expectOpen()
	f.equal("the questions to Meta", f.asked, 1)

	f.skip(day)
	f.looks(1)
	f.equal("the expiry", f.expectOpen("token/shop")[0].Params["expiresAt"], "2027-03-17T12:00:00Z")

	// The replica that takes over learns nothing from Meta, and must not take that for good news.
	f.watchers, f.metaDown = f.watchers[1:], true
	f.looks(leaseLooks + 1)
	f.expectOpen("token/shop")

	f.metaDown, f.number.AccessToken = false, "another"
	f.skip(doubtEvery)
	f.looks(1)
	f.equal("the state", f.expectOpen("token/shop")[0].Params["state"], "refused")

	f.applyToken("permanent", 0)
	f.must(f.store.RaiseAlert(f.t.Context(), store.Alert{Key: "paused/deleted", Channel: "deleted", RaisedAt: f.clock()}))
	f.looks(1)
	f.expectOpen()
}

func TestLagIsWorkThatCouldRunOrThatPilesUp(t *testing.T) {
	send := topology.Group{Stream: string(topology.OutgoingMeta), Name: "send", Role: topology.RoleMetaAPI}
	// Each is a look, a minute after the one before.
	type look struct {
		delay            time.Duration
		pending, handled int64
	}
	for name, test := range map[string]struct {
		looks []look
		open  string
		want  string
	}{
		"behind, until half of that": {looks: []look{{119 * time.Second, 1, 1}, {2 * time.Minute, 1, 2}, {time.Minute, 1, 3}, {59 * time.Second, 1, 4}}, want: ".!!."},
		"throttled":                  {looks: []look{{0, 10, 1}, {0, 20, 2}, {0, 30, 3}, {0, 40, 4}}, want: "...."},
		"one long retry":             {looks: []look{{0, 1, 1}, {0, 1, 1}, {0, 1, 1}, {0, 1, 1}}, want: "...."},
		"Meta is away":               {looks: []look{{0, 1, 1}, {0, 5, 1}, {0, 9, 1}, {0, 9, 1}, {0, 7, 3}}, want: "..!!."},
		"the channel is paused":      {looks: []look{{0, 1, 1}, {0, 5, 1}, {0, 9, 1}}, open: "paused/shop", want: "..."},
		"the role is absent":         {looks: []look{{time.Hour, 1, 1}}, open: "role/meta-api", want: "."},
	} {
		watch, at := &lagWatch{Watch: Watch{Lag: 2 * time.Minute}}, time.Unix(0, 0)
		var got strings.Builder
		var troubles []store.Alert
		for _, l := range test.looks {
			open := openAlerts{test.open: {}}
			for _, trouble := range troubles {
				open[trouble.Key] = trouble
			}
			at = at.Add(time.Minute)
			troubles = watch.judge(choreo.Stats{At: at, Groups: []choreo.GroupStats{
				{Group: send, Delay: l.delay, Pending: l.pending, Handled: l.handled}, {Foreign: true, Unread: 1, Delay: time.Hour},
			}}, open)
			got.WriteByte(".!?"[len(troubles)])
		}
		if got.String() != test.want {
			t.Errorf("%s: got %s, want %s", name, &got, test.want)
		}
	}
}
