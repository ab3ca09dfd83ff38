package choreo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-json"
)

// Process is a running flowai that has roles.
type Process struct {
	// ID is given by [Bus.Attend]. Containers can have the same host name and PID.
	ID      string    `json:"id"`
	Host    string    `json:"host"`
	PID     int       `json:"pid"`
	Version string    `json:"version"`
	Roles   []string  `json:"roles"`
	Since   time.Time `json:"since"`
	// KeyID names the secret key with which it encrypts.
	KeyID string `json:"keyId,omitempty"`
}

type presenceRequest struct {
	common
	Process string `json:"process,omitempty"`
	Lease   int64  `json:"lease,omitempty"`
}

// Attend keeps a process in the register until ctx ends. One that is killed or frozen drops out after a lease.
func (b *Bus) Attend(ctx context.Context, p Process) {
	p.ID, p.Since = b.newID(), b.opts.Now().UTC().Truncate(time.Millisecond)
	described, _ := json.Marshal(p) // nothing in it can be invalid
	for pause := time.Duration(0); sleep(ctx, pause); {
		// A renewal that is called off could still arrive after the farewell.
		renewal, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		err := b.ask(renewal, b.scripts.presence, presenceRequest{b.common(), string(described), b.opts.Lease.Milliseconds()}).Err()
		cancel()
		if pause = b.opts.Lease / 4; err != nil {
			pause = min(pause, outagePause) // Maintain reports an absent Redis
		}
	}
	farewell, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	b.redis.ZRem(farewell, b.opts.Prefix+"processes", described)
}

// Processes lists those that are alive, oldest first.
func (b *Bus) Processes(ctx context.Context) ([]Process, error) {
	described, err := b.ask(ctx, b.scripts.presence, presenceRequest{common: b.common()}).StringSlice()
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	processes := make([]Process, len(described))
	for i, text := range described {
		if err := json.Unmarshal([]byte(text), &processes[i]); err != nil {
			return nil, fmt.Errorf("the register of processes cannot be read: %w", err)
		}
	}
	slices.SortFunc(processes, func(a, b Process) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.ID, b.ID)) })
	return processes, nil
}
