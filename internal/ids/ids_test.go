package ids_test

import (
	"testing"
	"time"

	"github.com/flowai/flowai/internal/ids"
)

func TestNewIDsDifferAndSortByTime(t *testing.T) {
	at := time.UnixMilli(1_800_000_000_000)
	first, twin, later := ids.New(at), ids.New(at), ids.New(at.Add(time.Millisecond))
	if first == twin || first >= later || twin >= later || len(first) != 26 {
		t.Fatalf("got %s, %s, then %s", first, twin, later)
	}
}

func TestDerivedIDsAreStableAndDistinct(t *testing.T) {
	// Stored entries rely on this exact derivation: work redone after an upgrade must name the same rows.
	const parent = "06g00000000000000000000000"
	seen := map[string]bool{}
	for _, id := range []string{ids.Derive(parent, "0"), ids.Derive(parent, "1"), ids.Derive("short", "0")} {
		if seen[id] || len(id) != 26 {
			t.Fatalf("%q is repeated or of the wrong length", id)
		}
		seen[id] = true
	}
	if got, want := ids.Derive(parent, "0"), "06g0000000txvvcmfwbxsj4pg8"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}

func TestAnIDTellsWhenItsLineBegan(t *testing.T) {
	at := time.UnixMilli(1_800_000_000_123).UTC()
	id := ids.New(at)
	for given, want := range map[string]time.Time{id: at, ids.Derive(id, "x"): at, "": {}, id[1:]: {}, id[1:] + "!": {}} {
		if got := ids.Time(given); !got.Equal(want) {
			t.Errorf("%q: got %v, want %v", given, got, want)
		}
	}
}
