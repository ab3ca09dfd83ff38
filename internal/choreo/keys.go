package choreo

import (
	"context"
	"strings"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// A fate is what a backup does with a kind of key.
type fate int

const (
	// foreign keys are another program's, or another installation's.
	foreign fate = iota
	// copied keys are saved as they are.
	copied
	// ofSession keys are saved with the session that they are about, and ofStream keys with the entries.
	ofSession
	ofStream
	// transient keys describe running processes, or are made anew.
	transient
)

const installationKey = "installation"

// fateOf takes a key without the prefix. A test fails if the code writes a kind that is missing here.
func fateOf(key string) fate {
	switch kind, rest, _ := strings.Cut(key, ":"); kind {
	case "once", "notice", "ledger":
		return copied
	case "session", "mailbox":
		// Other programs have sessions too.
		if chat := topology.ChatID(rest); chat != "" && len(rest)-len(chat) == len("wa-") {
			return ofSession
		}
	case "timers", "listeners":
		return ofSession
	case "stream", "group":
		return ofStream
	case installationKey, "processes", "claim":
		return transient
	}
	return foreign
}

// scanPage keeps each step of a walk through Redis to about a millisecond.
const scanPage = 200

// scan passes, a page at a time and without the prefix, the keys that want accepts. One may come twice.
func (b *Bus) scan(ctx context.Context, want func(key string) bool, each func(keys []string) error) error {
	pattern := literally(b.opts.Prefix) + "*"
	for cursor := uint64(0); ; {
		found, next, err := b.redis.Scan(ctx, cursor, pattern, scanPage).Result()
		if err != nil {
			return err
		}
		var keys []string
		for _, key := range found {
			if key = strings.TrimPrefix(key, b.opts.Prefix); want(key) {
				keys = append(keys, key)
			}
		}
		if len(keys) > 0 {
			err = each(keys)
		}
		if cursor = next; cursor == 0 || err != nil {
			return err
		}
	}
}

// literally makes a pattern that matches only the text.
func literally(text string) string {
	return strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(text)
}
