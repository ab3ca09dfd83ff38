//go:build linux

package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox/llm"
	"github.com/flowai/flowai/internal/testserver"
)

// BenchmarkAgentTurnsAtOnce has one process, with all roles, carry 1,000 turns at
// once, three times over, and reports its peak memory. The model answers only when all
// 1,000 requests are in. The instructions have 4 KB, and each message and answer 1 KB.
func BenchmarkAgentTurnsAtOnce(b *testing.B) {
	const customers, rounds, budgetMB = 1000, 3, 400
	var waiting atomic.Int64
	var gates [rounds]chan struct{}
	for i := range gates {
		gates[i] = make(chan struct{})
	}
	kilobyte := strings.Repeat("word ", 200)
	_, url := startModel(b, func(ctx context.Context, r llm.Request) llm.Reply {
		round := len(r.Of(llm.User)) - 1
		waiting.Add(1)
		select {
		case <-gates[round]:
		case <-ctx.Done():
		}
		return llm.Reply{Text: fmt.Sprint(kilobyte, "answer-", round)}
	})
	helper := fmt.Sprintf("{kind: Agent, name: helper, model: gpt-5-mini, instructions: %s, limits: {time: 5m}}", strings.Repeat(kilobyte, 4))
	g := startBench(b, []string{agentFlow, helper, webchatChannel(site, "bot")}, []string{"FLOWAI_LLM_BASE_URL=" + url, "FLOWAI_LLM_API_KEY=" + modelKey}, "all")
	crowd := make([]benchVisitor, customers)
	for i := range crowd {
		crowd[i] = g.arrive(i, `{}`)
	}
	b.ReportMetric(g.memory("VmRSS"), "MB-idle")
	var answering time.Duration
	for round, gate := range gates {
		for _, v := range crowd {
			g.call(v, http.MethodPost, "/messages", fmt.Sprintf(`{"clientId": %q, "text": %q}`, rand.Text(), kilobyte))
		}
		testserver.Eventually(b, "all the turns to be under way", func() bool { return waiting.Load() == int64(customers*(round+1)) })
		began := time.Now()
		close(gate)
		for _, v := range crowd {
			g.readUntil(v, fmt.Sprint("answer-", round))
		}
		answering += time.Since(began)
	}
	b.ReportMetric(answering.Seconds()/rounds, "s-to-deliver-all")
	peak := g.memory("VmHWM")
	if b.ReportMetric(peak, "MB-peak"); peak >= budgetMB {
		b.Errorf("the process took %.0f MB", peak)
	}
}
