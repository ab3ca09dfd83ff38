//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestOneProcessOnItsDefaultsAnswersBurstsOnceAndInOrder(t *testing.T) {
	w := newWorld(t, sqlite, embeddedRedis)
	w.start("all")
	crowd := w.startCrowd()
	crowd.progress(20)
	equal(t, "resent replies", crowd.verify(), 0)
}

func TestReplicasAnswerBurstsOnceAndInOrder(t *testing.T) {
	w := newWorld(t, postgres)
	w.startReplicas()
	crowd := w.startCrowd()
	crowd.progress(20)
	equal(t, "resent replies", crowd.verify(), 0)
}

func TestOrderSurvivesKillingEachProcess(t *testing.T) {
	w := newWorld(t, postgres, shortLease, quickResend)
	processes := w.startReplicas()
	crowd := w.startCrowd()
	for range 2 {
		for _, p := range processes {
			crowd.progress(1)
			p.kill()
			p.restart()
		}
	}
	crowd.verify()
}

func TestOrderSurvivesKillingTheOnlyProcessAndItsEmbeddedRedis(t *testing.T) {
	w := newWorld(t, sqlite, embeddedRedis, shortLease, quickResend)
	p := w.start("all")
	crowd := w.startCrowd()
	for range 3 {
		crowd.progress(3)
		p.kill()
		p.restart()
	}
	crowd.verify()
}

func TestOrderSurvivesKillingRedis(t *testing.T) {
	w := newWorld(t, postgres, shortLease, quickResend)
	w.startReplicas()
	crowd := w.startCrowd()
	for range 4 {
		crowd.progress(3)
		w.redisServer.Kill()
		w.redisServer.Start()
	}
	crowd.verify()
}

// The lease outlasts the test, so whatever a stopping process kept would stay unanswered.
func TestARollingRestartLeavesNoSendInDoubt(t *testing.T) {
	w := newWorld(t, postgres)
	processes := w.startReplicas()
	crowd := w.startCrowd()
	for _, p := range processes {
		crowd.progress(2)
		p.stop()
		p.restart()
	}
	equal(t, "resent replies", crowd.verify(), 0)
	if strings.Contains(w.logs(), "in doubt") {
		t.Error("a send was in doubt")
	}
}

func TestShutdownFinishesTheSendInHandAndBeginsNoOther(t *testing.T) {
	w := newWorld(t, sqlite)
	p, ana := w.start("all"), w.customer(1)
	release := make(chan struct{})
	// With no status, only the answer to the call can tell flowai that it went.
	held := w.failSends("1 a", sandbox.Fault{Block: release, NoStatuses: true})
	ana.say("a", "b")
	held.await()
	ana.expectStored("out", "1 a: pending", "2 b: pending")

	p.signal(syscall.SIGTERM)
	w.awaitLog("stopping")
	close(release)
	p.awaitCleanExit()
	ana.expect("1 a")

	p.restart()
	ana.expect("1 a", "2 b")
	ana.expectStored("out", "1 a: accepted", "2 b: read")
}

func TestAFloodFromOneCustomerDoesNotDelayAnother(t *testing.T) {
	const flood, perWebhook = 10_000, 1000
	w := newWorld(t, postgres)
	gateway, flooder, other := w.start("meta-api"), w.customer(1), w.customer(2)
	for first := 0; first < flood; first += perWebhook {
		messages := make([]sandbox.Inbound, perWebhook)
		for i := range messages {
			messages[i] = sandbox.Text(fmt.Sprint("m", first+i+1))
		}
		gateway.accept(flooder.webhook(messages...))
	}
	other.say("hello")

	var ahead atomic.Int64
	w.meta.OnSend(func(m sandbox.Message) sandbox.Fault {
		if m.Text == "1 hello" {
			ahead.Store(int64(w.meta.Calls() - 1))
		}
		return sandbox.Fault{}
	})
	// Only now does anything read the stream, at whose very end the other customer is.
	w.start("orchestrator,engine")
	other.expect("1 hello")
	if ahead.Load() > flood/20 {
		t.Errorf("%d replies to the flood left before the other customer's", ahead.Load())
	}
	for i, reply := range flooder.await(20) {
		equal(t, "a reply to the flood", reply.Text, fmt.Sprintf("%d m%d", i+1, i+1))
	}
}
