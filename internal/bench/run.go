package bench

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
)

const restInterval = 20 * time.Millisecond

// Run plays the day until closing is closed, waits for flowai to finish all
// that it has taken on, and audits it. progress is called every second.
func (r *Rig) Run(closing <-chan struct{}, progress func(Sample)) (*Report, error) {
	report, began := r.newReport(), time.Now()
	sampling, stop := context.WithCancel(r.ctx)
	var sampler sync.WaitGroup
	sampler.Go(func() { r.keepSampling(sampling, began, report, progress) })

	r.Day.Run(r.ctx, r.apiKey, closing)
	unfinished := r.awaitRest()
	elapsed := time.Since(began)
	stop()
	sampler.Wait()
	if r.ctx.Err() != nil {
		return nil, context.Cause(r.ctx)
	}
	r.measure(report, elapsed)
	if unfinished != "" {
		report.Audit.Add(audit.Finding{Kind: audit.UnfinishedWork, Detail: unfinished})
	}
	if err := r.audit(&report.Audit); err != nil {
		return nil, fmt.Errorf("audit: %w", err)
	}
	report.Kept = report.Audit.Kept()
	return report, nil
}

// awaitRest waits until Meta has nothing more to tell and no group has work.
// If nothing moves for the whole of a customer's patience, it says what is left.
func (r *Rig) awaitRest() (unfinished string) {
	var before map[string]int64
	for movedAt := time.Now(); r.ctx.Err() == nil; time.Sleep(restInterval) {
		unreported := r.Day.Meta.Unreported()
		stats, err := r.bus.Stats(r.ctx)
		left := map[string]int64{}
		for _, group := range stats.Groups {
			if group.Unfinished() > 0 {
				left[group.Stream+"/"+group.Name] = group.Unfinished()
			}
		}
		if unreported = max(unreported, r.Day.Meta.Unreported()); unreported > 0 {
			left["statuses that the webhook has not taken"] = int64(unreported)
		}
		switch {
		case err == nil && len(left) == 0:
			return ""
		case !maps.Equal(left, before):
			before, movedAt = left, time.Now()
		case time.Since(movedAt) < r.opts.Patience:
		case err != nil:
			return "Redis does not answer: " + err.Error()
		default:
			return fmt.Sprintf("nothing has moved for %v, and this is left: %s", r.opts.Patience, fmt.Sprint(left)[len("map"):])
		}
	}
	return ""
}
