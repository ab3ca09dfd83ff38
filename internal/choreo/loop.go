package choreo

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.uber.org/zap"
)

const (
	// maxIdle bounds how late a consumer notices work that another left due.
	maxIdle = 500 * time.Millisecond
	// slowBatch is how long a running batch keeps the next from starting.
	slowBatch = 250 * time.Millisecond
	// outagePause keeps a batch consumer from cycling its whole backlog through an outage.
	outagePause = 250 * time.Millisecond
	// roundWeight, in bytes, is where a round trip takes no more commits. It bounds our buffers, and how long a script holds Redis.
	roundWeight = 1 << 20
	// eagerRound is the most that an eager loop commits, and takes, in a round trip. With more, a crowd
	// of conversations moves from stage to stage as one, and Redis and the handlers take turns at being idle.
	eagerRound = 64
)

// A result is what a job hands to the loop: a checkpoint, or its last commit.
type result struct {
	job *job
	// commit is nil if the job ends with nothing to commit.
	commit *wireCommit
	// verdict is set for a checkpoint, whose handler waits on it.
	verdict chan string
	outage  error
	// unconcerned says that the group needs nothing up to the job's tip.
	unconcerned bool
	// again is set once a commit has been sent back for a second round.
	again bool
}

// loop is the one consume loop. A single goroutine talks to Redis, so each
// round trip commits what is ready and takes what there is room for.
type loop struct {
	*seat
	slots   int
	linger  time.Duration
	batched bool
	run     func(context.Context, []*job) []result

	// work is the handlers' context. It outlives the signal to stop.
	work    context.Context //nolint:containedctx // lives exactly as long as the loop
	results chan []result
	waker   *waker
	// vigil is the waker's, if it keeps one.
	vigil *vigil
	// eager is set where a customer waits. A vigil then takes entries too.
	eager bool

	inHand map[*job]bool
	ready  []result
	// takeAt and beatAt are the earliest time for more work, and the latest for a heartbeat.
	takeAt, beatAt time.Time
	// newestBatch is a job of the batch that holds takeAt back.
	newestBatch *job
	batchBegan  time.Time

	// busy is set while a bulk group takes enough to read in batches.
	mayBatch, busy bool

	// passOver is the entry up to which the latest batch found the group unconcerned, if it did.
	mayPassOver bool
	passOver    string

	redisFailures, outages streak
}

func (l *loop) consume(ctx context.Context) {
	work, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()
	log := l.bus.log.With(zap.String("stream", l.group.Stream), zap.String("group", l.group.Name))
	l.work, l.results, l.inHand = work, make(chan []result, l.slots), map[*job]bool{}
	l.redisFailures, l.outages = streak{log: log, what: "Redis"}, streak{log: log, what: "a service that the handler needs"}
	l.waker = newWaker(l.seat)

	for ctx.Err() == nil {
		l.rest(ctx, l.round(true))
	}
	l.endVigils()

	drain, cancel := context.WithTimeout(work, l.bus.opts.DrainTimeout)
	defer cancel()
	for l.linger = 0; len(l.inHand) > 0 && drain.Err() == nil; {
		if pause := l.round(false); len(l.inHand) > 0 {
			l.rest(drain, pause)
		}
	}
	if len(l.inHand) > 0 {
		log.Warn("giving back work that did not finish in time", zap.Int("entries", len(l.inHand)))
	}
	abort()
	farewell, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if _, err := l.step(farewell, stepRequest{Leave: true}); err != nil {
		log.Warn("could not leave the group; the lease will run out instead", zap.Error(err))
	}
}

// round makes a round trip if there is reason to, and returns how long the next can wait.
func (l *loop) round(taking bool) time.Duration {
	for len(l.results) > 0 {
		l.receive(<-l.results)
	}
	l.awakeIfWoken()
	began := l.bus.opts.Now()
	l.noteFreeze(began)
	request := l.request(began, taking)
	if len(request.Commits) == 0 && request.Want == 0 && !request.Beat {
		return l.pause(began, taking, stepReply{})
	}
	reply, err := l.step(l.work, request)
	l.redisFailures.note(err)
	if err != nil {
		// The reply may have held entries. The next heartbeat frees them.
		l.beatAt = time.Time{}
		l.disownVigil() // the cause may have been a freeze
		sleep(l.work, reconnectDelay)
		return 0
	}

	now := l.bus.opts.Now()
	if request.Beat {
		l.beatAt = began.Add(l.bus.opts.Lease / 4)
	}
	if reply.unsure {
		l.beatAt = time.Time{}
	}
	if request.Want > 0 {
		l.busy = l.mayBatch && len(reply.taken) >= batchFrom
	}
	l.settle(reply.verdicts, now.Sub(began) > l.bus.opts.Lease/2)
	l.callOff(reply.lost)
	l.start(reply.taken, now)
	return l.pause(now, taking, reply)
}

func (l *loop) pause(now time.Time, taking bool, reply stepReply) time.Duration {
	pause := min(maxIdle, l.beatAt.Sub(now))
	switch {
	case len(l.ready) > 0:
		return 0
	case !taking || l.room() <= 0:
		return pause
	case now.Before(l.takeAt):
		return min(pause, l.takeAt.Sub(now))
	case reply.untilDue >= 0:
		pause = min(pause, reply.untilDue)
	}
	if pause > 0 {
		l.watch(reply.last)
	}
	return pause
}

func (l *loop) request(now time.Time, taking bool) stepRequest {
	request := stepRequest{Beat: !now.Before(l.beatAt)}
	free, weight := l.room(), 0
	// Batches run one at a time, so they must be free to grow when the database is slow.
	small := l.eager && !l.batched
	for _, r := range l.ready {
		if weight >= roundWeight || small && len(request.Commits) == eagerRound {
			break
		}
		weight += r.commit.weight()
		request.Commits = append(request.Commits, r.commit)
		if r.verdict == nil {
			free++
		}
	}
	if taking && free > 0 && !now.Before(l.takeAt) {
		request.Want, request.Token, request.Tip, request.PassOver = free, l.bus.newID(), l.mayPassOver, l.passOver
		request.Batch = l.busy && l.passOver == ""
		if small {
			request.Want = min(free, eagerRound)
		}
	}
	if request.Beat {
		request.Spared = map[string]bool{}
		for j := range l.inHand {
			if request.Running = append(request.Running, j.entry); j.batch != nil {
				request.Spared[j.batch.token] = true
			}
		}
		if l.vigil != nil {
			request.Spared[l.vigil.take.Token] = true
		}
	}
	return request
}

// rest waits for a reason to make the next round.
func (l *loop) rest(ctx context.Context, pause time.Duration) {
	timer, end := time.NewTimer(pause), l.bus.opts.Now().Add(pause)
	defer timer.Stop()
	for pause > 0 {
		timer.Reset(pause)
		pause = 0
		select {
		case results := <-l.results:
			l.receive(results)
			// Where nobody waits, the commit can share the round trip of the next batch.
			if now := l.bus.opts.Now(); l.linger > 0 && now.Before(l.takeAt) {
				sleep(ctx, min(l.takeAt.Sub(now), l.beatAt.Sub(now)))
			}
		case a := <-l.waker.woken:
			if now := l.bus.opts.Now(); l.awake(a, now) {
				// The vigil's reply may be older than the round's, and know nothing of what that left waiting.
				pause = min(l.pause(now, true, *a.reply), end.Sub(now))
			}
		case <-timer.C:
		case <-ctx.Done():
		}
	}
}

func (l *loop) receive(results []result) {
	var outage error
	for _, r := range results {
		if r.commit == nil {
			l.drop(r.job)
		} else {
			l.ready = append(l.ready, r)
		}
		if r.verdict != nil {
			return
		}
		if r.outage != nil {
			outage = r.outage
		}
		if l.passOver = ""; r.unconcerned {
			l.passOver = r.job.tip
		}
		if r.job == l.newestBatch {
			l.newestBatch, l.takeAt = nil, l.batchBegan.Add(l.linger)
		}
	}
	l.outages.note(outage)
	if now := l.bus.opts.Now(); l.batched && outage != nil {
		l.takeAt = now.Add(outagePause)
	} else if len(results) == l.slots {
		l.takeAt = now // there is a backlog
	}
}

// settle acts on the verdicts. A stale reply is too old to prove that a lease still stands.
func (l *loop) settle(verdicts []string, stale bool) {
	sent := l.ready[:len(verdicts)]
	l.ready = slices.Clone(l.ready[len(verdicts):])
	for i, r := range sent {
		switch verdict := verdicts[i]; {
		case r.verdict != nil && verdict == verdictOK && stale && !r.again:
			r.again = true
			l.ready = append(l.ready, r)
		case r.verdict != nil:
			r.verdict <- verdict
		case verdict != verdictOK && verdict != verdictLost && !r.again:
			// Part of it may have been written, so it must not run again.
			l.ready = append(l.ready, result{job: r.job, commit: r.job.bury(errors.New(verdict), nil), again: true})
		default:
			l.drop(r.job)
		}
	}
}

// drop is the end of a job, and of its context.
func (l *loop) drop(j *job) {
	delete(l.inHand, j)
	if j.interrupt != nil {
		j.interrupt()
	}
}

// callOff cancels the handlers of entries that went to another consumer.
func (l *loop) callOff(lost []string) {
	if len(lost) == 0 {
		return
	}
	slices.Sort(lost)
	for j := range l.inHand {
		if _, found := slices.BinarySearch(lost, j.entry); found && j.interrupt != nil {
			j.interrupt()
		}
	}
}

func (l *loop) start(jobs []*job, now time.Time) {
	var batch []*job
	for _, j := range jobs {
		l.inHand[j] = true
		j.submit = func(commit *wireCommit) string { return l.submit(j, commit) }
		if l.batched && !j.suspect() {
			batch = append(batch, j)
			continue
		}
		ctx, cancel := context.WithCancel(l.work)
		j.interrupt = cancel
		go func() {
			growStack()
			if j.suspect() {
				l.handIn(j.runAlone(ctx, l.run))
			} else {
				l.handIn(l.run(ctx, []*job{j}))
			}
		}()
	}
	if len(batch) > 0 {
		// Whatever arrives while this batch runs makes the next one larger.
		l.newestBatch, l.batchBegan, l.takeAt = batch[0], now, now.Add(slowBatch)
		go func() { l.handIn(l.run(l.work, batch)) }()
	}
}

// handIn does not wait for the loop: a job has at most one result on its way,
// and there is room for every slot's. Once the loop has ended, nobody makes room.
func (l *loop) handIn(results []result) {
	select {
	case l.results <- results:
	case <-l.work.Done():
	}
}

func (l *loop) submit(j *job, commit *wireCommit) string {
	verdict := make(chan string, 1)
	l.handIn([]result{{job: j, commit: commit, verdict: verdict}})
	select {
	case v := <-verdict:
		return v
	case <-l.work.Done():
		return verdictLost
	}
}
