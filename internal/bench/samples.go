package bench

import (
	"context"
	"time"
)

const (
	sampleInterval = time.Second
	// maxSamples is how many a report has at most. A longer run has them further apart.
	maxSamples = 240
)

// Sample is the state of a run at one time. A figure that could not be read is 0.
type Sample struct {
	Seconds int `json:"seconds"`
	// Turns is how many messages have been answered so far, and Waiting how many are yet to be.
	Turns   int `json:"turns"`
	Waiting int `json:"waiting"`
	// Unfinished is how many entries all groups have yet to finish.
	Unfinished int64 `json:"unfinished"`
	// ResidentBytes is the sum over flowai's processes.
	ResidentBytes int64 `json:"residentBytes"`
	RedisBytes    int64 `json:"redisBytes"`
}

func (r *Rig) keepSampling(ctx context.Context, began time.Time, report *Report, progress func(Sample)) {
	ticker := time.NewTicker(sampleInterval)
	defer ticker.Stop()
	series := series{stride: 1}
	for {
		select {
		case <-ctx.Done():
			report.Samples = series.samples
			return
		case <-ticker.C:
		}
		if s := r.sample(ctx, began); ctx.Err() == nil {
			report.Memory.PeakBytes = max(report.Memory.PeakBytes, s.ResidentBytes)
			report.Memory.RedisPeakBytes = max(report.Memory.RedisPeakBytes, s.RedisBytes)
			series.add(s)
			progress(s)
		}
	}
}

func (r *Rig) sample(ctx context.Context, began time.Time) Sample {
	ctx, cancel := context.WithTimeout(ctx, sampleInterval)
	defer cancel()
	s := Sample{Seconds: int(time.Since(began).Round(time.Second).Seconds()), Turns: r.Day.Turns(), Waiting: r.Day.Waiting()}
	stats, _ := r.bus.Stats(ctx) // a Redis that is away leaves a gap
	s.RedisBytes = stats.Memory
	for _, group := range stats.Groups {
		s.Unfinished += group.Unfinished()
	}
	for _, p := range r.Fleet.Processes {
		resident, _ := p.Memory()
		s.ResidentBytes += resident
	}
	return s
}

// A series keeps every stride-th sample, and doubles the stride whenever it is full.
type series struct {
	samples      []Sample
	seen, stride int
}

func (s *series) add(sample Sample) {
	if s.seen++; s.seen%s.stride != 0 {
		return
	}
	if s.samples = append(s.samples, sample); len(s.samples) == maxSamples {
		for i := range maxSamples / 2 {
			s.samples[i] = s.samples[2*i+1]
		}
		s.samples, s.stride = s.samples[:maxSamples/2], 2*s.stride
	}
}
