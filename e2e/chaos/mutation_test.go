//go:build unix

package chaos

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/bench/load"
)

// A mutation takes one guarantee out of a copy of the source.
type mutation struct {
	name, file, from, to string
	// faults are those that the guarantee is there for.
	faults []fault
	// want is what the audit must then find.
	want audit.Kind
}

func mutations() []mutation {
	return []mutation{
		{
			"no lanes", "internal/choreo/lua/lanes.lua", "if tail then push(links", "if false then push(links",
			[]fault{meta("Meta loses some sends", load.Mishap{Drop: true})}, audit.OutOfOrder,
		},
		{
			"no fencing", "internal/choreo/lua/commit.lua", "if token ~= op.token and not repeated then", "if false then",
			slices.Repeat([]fault{freeze("orchestrator"), loseAnswers("Redis", redisAway, redisLink)}, 4), audit.Doubled,
		},
		{
			"no check for duplicates", "internal/roles/orchestrator/incoming.go", "if receipt.Duplicate {", "if false {",
			nil, audit.Doubled,
		},
		{
			"200 without Redis", "internal/meta/gateway/webhook.go", "outputs...); err != nil {", "outputs...); false {",
			[]fault{restartRedis()}, audit.Unstored,
		},
		{
			"a resend despite Meta's word", "internal/meta/gateway/sender.go", "AwaitSignal: true", "AwaitSignal: false",
			[]fault{meta("Meta's answers are lost", load.Mishap{Drop: true, Taken: true})}, audit.BlindResend,
		},
	}
}

// meta has one mishap strike each channel several times.
func meta(name string, mishap load.Mishap) fault {
	return fault{name, func(s *stage) {
		s.startWeather(func(string) []load.Mishap { return slices.Repeat([]load.Mishap{mishap}, 6) }).clear(s)
	}}
}

// overlay returns a file for `go build -overlay`. It fails the test if the source has changed from under the mutation.
func (m mutation) overlay(t *testing.T) string {
	original, err := filepath.Abs(filepath.Join("..", "..", m.file))
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(original)
	if n := strings.Count(string(source), m.from); err != nil || n != 1 {
		t.Fatalf("%s has %q %d times (%v): bring the mutation up to date, and run `make chaos`", m.file, m.from, n, err)
	}
	dir := t.TempDir()
	mutated, overlay := filepath.Join(dir, filepath.Base(original)), filepath.Join(dir, "overlay.json")
	replacements, _ := json.Marshal(map[string]any{"Replace": map[string]string{original: mutated}})
	for path, content := range map[string][]byte{mutated: []byte(strings.Replace(string(source), m.from, m.to, 1)), overlay: replacements} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return overlay
}

// Each build takes long, so without -mutate this only sees that each mutation still applies.
func TestTheAuditFailsWithoutAGuarantee(t *testing.T) {
	for _, m := range mutations() {
		t.Run(m.name, func(t *testing.T) {
			overlay := m.overlay(t)
			if !*mutate {
				return
			}
			mutant, err := build(t.TempDir(), "-overlay", overlay)
			if err != nil {
				t.Fatal(err)
			}
			opts := mixedDay("all", "all")
			opts.Binary, opts.Customers, opts.Rate, opts.Duration, opts.Patience = mutant, 48, 100, 5*time.Second, 20*time.Second
			// The audit counts the wait from the customer's message, so it must outlast a busy machine's reply.
			opts.ResendAfter = 15 * time.Second
			s := onPostgres(t, opts)
			for _, f := range m.faults {
				s.suffer(f)
			}
			s.answer(150)
			if report := s.end(); report.Kept || report.Audit.Broken[m.want] == 0 {
				t.Errorf("the audit found nothing %s", m.want)
			}
		})
	}
}
