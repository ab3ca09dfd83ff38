package choreo

import "context"

// When a process dies, nothing says which of its entries, if any, killed it.
// An entry whose runs keep being cut short becomes a suspect. A process runs
// one suspect at a time, and only a death during that run counts against it.
const (
	cutsBeforeSuspicion = 2
	maxCrashes          = 3
)

func (j *job) suspect() bool { return j.cut >= cutsBeforeSuspicion }

func (j *job) convicted() bool { return j.suspect() && j.memo.Crashes > maxCrashes }

// runAlone charges a suspect with a crash in advance, and runs it. If the
// process lives, the suspicion ends with the run's commit.
func (j *job) runAlone(ctx context.Context, run func(context.Context, []*job) []result) []result {
	select {
	case j.seat.bus.alone <- struct{}{}:
		// ctx lasts until the commit is in Redis. Any sooner, the next suspect's crash would count against this one.
		context.AfterFunc(ctx, func() { <-j.seat.bus.alone })
	case <-ctx.Done():
		return []result{{job: j}}
	}
	if j.cut == cutsBeforeSuspicion {
		j.memo.Crashes = 0 // left from an earlier suspicion
	}
	j.memo.Crashes++
	if err := j.checkpoint(Outcome{}); err != nil {
		return []result{{job: j, commit: j.conclude(Outcome{}, err, nil)}}
	}
	return run(ctx, []*job{j})
}
