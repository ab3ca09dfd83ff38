package media

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.uber.org/zap"
)

const (
	// eraseInterval is short because somebody has asked for the erasure; each look reads an all but empty index.
	eraseInterval  = time.Second
	expireInterval = 10 * time.Minute
	erasePage      = 100

	unusedLifetime = 24 * time.Hour
	// expiredMemory is how long an expired upload's id is answered with the reason.
	expiredMemory = 30 * 24 * time.Hour
)

// Sweep deletes the bytes of erased files and unused uploads, until ctx ends. Any number of processes may run it.
func (f *Files) Sweep(ctx context.Context, log *zap.Logger) {
	ticker := time.NewTicker(eraseInterval)
	defer ticker.Stop()
	var expiredAt time.Time
	for failing := false; ; {
		var err error
		if f.now().Sub(expiredAt) >= expireInterval {
			expiredAt, err = f.now(), f.expire(ctx)
		}
		if err = errors.Join(err, f.erase(ctx)); err != nil && !failing && ctx.Err() == nil {
			log.Warn("cannot delete erased files; will keep trying", zap.Error(err))
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (f *Files) expire(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return errors.Join(
		f.records.ExpireUploads(ctx, f.now().Add(-unusedLifetime), "no message used it within a day of its upload"),
		f.records.ForgetUploads(ctx, f.now().Add(-expiredMemory)),
		f.blobs.Tidy(ctx),
	)
}

// erase goes on past a file that cannot be deleted, so that it shields no other.
func (f *Files) erase(ctx context.Context) (failure error) {
	for after := ""; ; {
		bounded, cancel := context.WithTimeout(ctx, callTimeout)
		ids, err := f.records.FilesToErase(bounded, after, erasePage)
		cancel()
		for _, after = range ids {
			failure = cmp.Or(failure, f.eraseOne(ctx, after))
		}
		if len(ids) < erasePage {
			return cmp.Or(failure, err)
		}
	}
}

func (f *Files) eraseOne(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err := f.blobs.Delete(ctx, id); err != nil {
		return err
	}
	return f.records.MarkFileErased(ctx, id)
}
