package choreo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// The test binary runs workerMain instead of the tests when these are set.
const (
	workerRedisVariable  = "CHOREO_TEST_REDIS"
	workerPrefixVariable = "CHOREO_TEST_PREFIX"
)

const crashCode = 7

// workerMain runs a pipeline, with a short lease by Redis's own clock, until its standard input closes.
func workerMain(url, prefix string) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	bus, err := Open(context.Background(), Options{
		URL: url, Prefix: prefix, Installation: "ours", Log: zap.NewNop(), Now: time.Now,
		Lease: 500 * time.Millisecond, RetryDelay: time.Millisecond,
	})
	if err != nil {
		log.Fatal(err)
	}
	var running sync.WaitGroup
	for _, worker := range pipeline(misbehave) {
		running.Go(func() { worker.Run(ctx, bus) })
	}
	running.Wait()
}

// misbehave does what a message tells it to, and otherwise counts.
func misbehave(ctx context.Context, d turn) (Outcome, error) {
	bus := d.job.seat.bus
	ctx, calledOff := context.WithoutCancel(ctx), ctx.Done()
	switch text := d.Event.Input.Text; text {
	case "fail":
		return Outcome{}, errors.New("it always fails")
	case "panic":
		panic("it always panics")
	case "crash":
		os.Exit(crashCode)
	case "bystander":
		if !d.job.suspect() {
			<-calledOff // so that it is at work whenever its neighbour crashes
		}
	case "hold, then commit", "hold, then checkpoint":
		bus.redis.RPush(ctx, bus.opts.Prefix+"test:holding", text)
		for bus.redis.Exists(ctx, bus.opts.Prefix+"test:go").Val() == 0 {
			sleep(ctx, 10*time.Millisecond)
		}
		zombie := Outcome{State: []byte("100"), Emit: []Output{reply(d.Key, "from the zombie")}}
		if strings.HasSuffix(text, "checkpoint") {
			bus.redis.Set(ctx, bus.opts.Prefix+"test:checkpoint", fmt.Sprint(d.Checkpoint(zombie)), 0)
		}
		return zombie, nil
	}
	return counter(ctx, d)
}

type process struct {
	*exec.Cmd
	stdin  io.Closer
	exited chan struct{}
}

func (w *world) spawn() *process {
	binary, err := os.Executable()
	must(w.t, err)
	p := &process{Cmd: exec.Command(binary), exited: make(chan struct{})}
	p.Env = append(os.Environ(), workerRedisVariable+"="+w.opts.URL, workerPrefixVariable+"="+w.opts.Prefix, "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	p.Stderr = os.Stderr
	p.stdin, err = p.StdinPipe()
	must(w.t, err)
	must(w.t, p.Start())
	go func() {
		defer close(p.exited)
		_ = p.Wait()
	}()
	w.t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended by itself
	<-p.exited
}

func (p *process) gone() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func TestAProcessFrozenPastItsLeaseCommitsNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	tr := newTraffic(w)
	tr.say("wa-a", "hold, then commit")
	tr.say("wa-b", "hold, then checkpoint")
	zombie := w.spawn()
	w.eventually("both to be held", func() bool { return w.redis.LLen(t.Context(), w.key("test:holding")).Val() == 2 })
	must(t, zombie.Process.Signal(syscall.SIGSTOP))

	heir := byHand(w, engine(counter))
	var jobs []*job
	w.eventually("the lease to run out", func() bool {
		jobs = append(jobs, heir.step(stepRequest{Beat: true, Want: 2}).taken...)
		return len(jobs) == 2
	})

	// The zombie wakes while the entries are unfinished, and drains: it hands in all that it has.
	must(t, w.redis.Set(t.Context(), w.key("test:go"), 1, 0).Err())
	must(t, zombie.Process.Signal(syscall.SIGCONT))
	must(t, zombie.stdin.Close())
	w.eventually("the zombie to stop", zombie.gone)
	equal(t, "its exit code", zombie.ProcessState.ExitCode(), 0)
	equal(t, "its checkpoint", w.redis.Get(t.Context(), w.key("test:checkpoint")).Val(), ErrReleased.Error())

	for _, j := range jobs {
		equal(t, "the heir's verdict", heir.handle(j), verdictOK)
	}
	tr.say("wa-a", "next")
	tr.say("wa-b", "next")
	w.spawn()
	tr.check()
}

func TestAPoisonousMessageHarmsOnlyItself(t *testing.T) {
	t.Parallel()
	for poison, want := range map[string]struct {
		cause  string
		deaths int
	}{
		"fail":  {"it always fails", 0},
		"panic": {"panic: it always panics", 0},
		"crash": {"the process died each of the 3 times that this entry ran alone", cutsBeforeSuspicion + maxCrashes},
	} {
		t.Run(poison, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			tr, dead := newTraffic(w), w.deadLetters()
			innocent := "hello"
			if want.deaths > 0 {
				innocent = "bystander"
			}
			for _, customer := range count(8) {
				if customer == "4" {
					w.publish(says("wa-poison", poison)...)
					tr.say("wa-poison", "after it")
				}
				tr.say("wa-"+customer, innocent)
			}
			work(byHand(w, orchestrator()))

			p, deaths := w.spawn(), 0
			w.eventually("a dead letter", func() bool {
				if p.gone() {
					equal(t, "exit code", p.ProcessState.ExitCode(), crashCode)
					p, deaths = w.spawn(), deaths+1
				}
				return dead.len() > 0
			})
			tr.check()
			letters := each(dead.all(), func(d Delivery[event.Dead]) string { return d.Key + ": " + d.Event.Cause })
			equal(t, "dead letters", letters, []string{"wa-poison: " + want.cause})
			equal(t, "deaths", deaths, want.deaths)
		})
	}
}

func TestASuspectIsCommittedBeforeTheNextOneRuns(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stoppedClock)
	const suspects = 30
	publishLanes(w, suspects)
	h := byHand(w, worker(done))
	for range cutsBeforeSuspicion {
		equal(t, "taken", len(h.take(suspects)), suspects)
		h = byHand(w, worker(done))
		h.outlive()
	}
	// One slot in each of many loops: no two suspects can share a round trip by luck.
	var unfinished journal[int]
	c := worker(func(ctx context.Context, _ task) (Outcome, error) {
		unfinished.add(int(w.redis.XLen(ctx, w.key(string(topology.Summary))).Val()))
		return emitting(count(200)...), nil
	})
	c.Slots = 1
	w.run(c, c, c, c)
	for i, n := range unfinished.await(t, suspects) {
		equal(t, "unfinished when a suspect began", n, suspects-i)
	}
}

func TestKillingProcessesUnderLoadLosesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	tr := newTraffic(w)
	workers := []*process{w.spawn(), w.spawn()}
	for round := range 4 {
		tr.wave()
		workers[round%2].kill()
		workers[round%2] = w.spawn()
	}
	tr.check()
}
