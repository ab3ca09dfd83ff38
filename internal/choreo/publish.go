package choreo

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/goccy/go-json"
	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/ids"
)

const (
	// maxPublications bounds the calls of Publish that wait for Redis.
	maxPublications = 4096
	// maxPublishBytes is where a batch stops growing.
	maxPublishBytes = 1 << 20
)

var errClosed = errors.New("the bus is closed")

type publication struct {
	ctx     context.Context //nolint:containedctx // says whether the caller still waits
	outputs []wireOutput
	done    chan error
}

// Publish adds events to their streams, in the order given, each with a new id.
// When it returns nil they are on Redis's disk. After an error they may be
// there or not, so whoever sends them again needs a way to catch duplicates.
// It fails while Redis is full. Concurrent calls share one write.
func (b *Bus) Publish(ctx context.Context, outputs ...Output) error {
	if len(outputs) == 0 {
		return nil
	}
	p := &publication{ctx: ctx, done: make(chan error, 1)}
	trace, now := b.trace(ctx), b.opts.Now()
	for _, output := range outputs {
		if output.numbered {
			return errors.New("a numbered output can only come from a handler")
		}
		wire, err := output.encode(ids.New(now))
		if err != nil {
			return err
		}
		wire.Trace = trace
		p.outputs = append(p.outputs, wire)
	}
	for queue := b.publications; ; {
		select {
		case queue <- p:
			queue = nil
		case err := <-p.done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-b.closed:
			return errClosed
		}
	}
}

func (b *Bus) publishLoop() {
	for {
		select {
		case first := <-b.publications:
			b.publishWaiting(first)
		case <-b.closed:
			return
		}
	}
}

// publishWaiting writes first together with whatever else is already waiting.
func (b *Bus) publishWaiting(first *publication) {
	var batch []*publication
	var outputs []wireOutput
	for p, size := first, 0; ; p = <-b.publications {
		if p.ctx.Err() == nil {
			batch, outputs = append(batch, p), append(outputs, p.outputs...)
			for _, output := range p.outputs {
				size += len(output.Payload)
			}
		}
		if len(b.publications) == 0 || size >= maxPublishBytes {
			break
		}
	}
	if len(batch) == 0 {
		return
	}
	err := b.add(context.Background(), outputs)
	for _, p := range batch {
		p.done <- err
	}
}

// add writes entries in a transaction, which a full Redis refuses whole. Most
// entries come this way, and a script would cost Redis several times as much.
func (b *Bus) add(ctx context.Context, outputs []wireOutput) error {
	tx := b.redis.TxPipeline()
	var signals []wireSignals
	for _, out := range outputs {
		tx.Do(ctx, "XADD", b.opts.Prefix+out.Stream, "*",
			fieldKey, out.Key, fieldID, out.ID, fieldVersion, formatVersion, fieldTrace, out.Trace, fieldPayload, out.Payload)
		if out.signal != nil {
			signals = withSignal(signals, out.signal)
		}
	}
	if len(signals) > 0 {
		request, _ := json.Marshal(struct { // only text
			common
			Signals []wireSignals `json:"signals"`
		}{b.common(), signals})
		// By its source: in a transaction, finding that Redis has forgotten the script would be too late.
		b.scripts.signal.Eval(ctx, tx, nil, request)
	}
	commands, err := tx.Exec(ctx)
	if err == nil {
		return nil
	}
	b.noteTrouble()
	if redis.IsExecAbortError(err) {
		return cmp.Or(commands[0].Err(), err) // that says why
	}
	return err
}

// withSignal keeps the first signal of each event, which is all that its entry would hear.
func withSignal(all []wireSignals, signal *wireSignal) []wireSignals {
	i := slices.IndexFunc(all, func(s wireSignals) bool { return s.Stream == signal.Stream && s.Group == signal.Group })
	if i < 0 {
		i, all = len(all), append(all, wireSignals{Stream: signal.Stream, Group: signal.Group, Values: map[string]string{}})
	}
	if _, heard := all[i].Values[signal.Event]; !heard {
		all[i].Values[signal.Event] = signal.Value
	}
	return all
}
