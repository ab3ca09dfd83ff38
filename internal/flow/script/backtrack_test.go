package script

import (
	"errors"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestAPatternThatBacktracksIsStopped(t *testing.T) {
	running := goleak.IgnoreCurrent()
	program, err := Compile(`return /^(?=.)(\w+\s?)+$/.test(name)`)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := program.Run(map[string]any{"name": strings.Repeat("a", 60) + "!"}, time.Time{}, 0); !errors.Is(err, ErrTooSlow) {
		t.Fatalf("got %v", err)
	}
	// Find waits a while by itself. A match that goes on for ever ends the test at its deadline.
	for goleak.Find(running, goleak.IgnoreAnyFunction("github.com/dlclark/regexp2/v2.runClock")) != nil {
		t.Log("the match is still running")
	}
}
