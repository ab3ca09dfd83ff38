//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

type apiStreamMap struct {
	Groups []struct {
		Stream, Group, State, Stage             string
		Consumers, Handled, Lag, Pending, Gated int
		Rate                                    *float64
	}
	Processes []struct {
		PID   int
		Roles []string
	}
	PausedChannels []struct{ Channel, Cause string }
}

func (w *world) streamMap() apiStreamMap {
	w.t.Helper()
	return decode[apiStreamMap](w, w.api(http.MethodGet, "/streams?seconds=0"))
}

// expectGroup waits until the map says this of a group.
func (w *world) expectGroup(stream, group, want string) {
	w.t.Helper()
	converge(w, "the group "+group, []string{want}, func() (got []string) {
		for _, g := range w.streamMap().Groups {
			if g.Stream == "stream:"+stream && g.Group == group {
				got = append(got, fmt.Sprintf("%s ×%d: lag %d, pending %d, handled %d", g.Stage, g.Consumers, g.Lag, g.Pending, g.Handled))
			}
		}
		return got
	})
}

func (w *world) expectProcesses(roles ...string) {
	w.t.Helper()
	converge(w, "the processes", roles, func() (got []string) {
		for _, p := range w.streamMap().Processes {
			got = append(got, strings.Join(p.Roles, ","))
		}
		return got
	})
}

func matches(t *testing.T, what, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("%s does not match %s:\n%s", what, pattern, text)
		}
	}
}

func TestTheMapShowsAMissingRoleAndAPausedChannelUntilTheyAreMended(t *testing.T) {
	w := newWorld(t, sqlite)
	const others = "meta-api,orchestrator,core"
	w.start(others)
	w.expectProcesses(others)
	renewed := w.replaceToken(shop)
	ana, bia := w.customer(1), w.customer(2)
	ana.say("a")
	bia.say("b")
	w.expectGroup("incoming", "orchestrator", "route ×1: lag 0, pending 0, handled 2")
	w.expectGroup("flow", "engine", "answer ×0: lag 2, pending 0, handled 0")
	matches(t, "the table", w.flowai("streams", "--interval", "0"),
		`^flow +engine +engine +0 +- +2 +0 +0 +\S+s +unattended$`, `^agent +agent +agent +0 +- +0 +0 +0 +- +stopped$`, ` `+others+`$`,
		`^! flow/engine has work and no consumer: start a process with the role engine$`)

	engine := w.start("engine")
	w.expectProcesses(others, "engine")
	w.expectGroup("outgoing-meta", "send", "send ×1: lag 0, pending 2, handled 0")
	w.expectOpenAlerts("paused/shop")
	equal(t, "the paused channel", w.streamMap().PausedChannels[0].Channel, shop)
	matches(t, "the table", w.flowai("streams", "--interval", "0"), `^! shop, for \S+: .*new accessToken`)

	w.apply(channel(renewed, "counter"))
	w.expectGroup("outgoing-meta", "send", "send ×1: lag 0, pending 0, handled 2")
	w.expectOpenAlerts()
	equal(t, "paused channels", len(w.streamMap().PausedChannels), 0)
	engine.stop()
	w.expectProcesses(others)
	w.expectGroup("flow", "engine", "answer ×0: lag 0, pending 0, handled 2")
}

func TestWatchingTheStreamsShowsARateAndOutlastsAKilledProcess(t *testing.T) {
	w := newWorld(t, sqlite, shortLease)
	p := w.start("all")
	watch := w.command("streams", "--watch", "--json", "--interval", "100ms")
	out, err := watch.StdoutPipe()
	w.must(err)
	w.must(watch.Start())
	t.Cleanup(func() { _ = watch.Process.Kill() })
	lines := bufio.NewScanner(out)
	next := func() (m apiStreamMap) {
		lines.Scan()
		w.must(json.Unmarshal(lines.Bytes(), &m))
		return m
	}
	w.eventually("the process to be shown", func() bool { return len(next().Processes) == 1 })
	w.eventually("a rate", func() bool {
		w.customer(1).say("a")
		return *next().Groups[0].Rate > 0
	})
	p.kill()
	w.eventually("the process to drop out", func() bool {
		m := next()
		return len(m.Processes) == 0 && m.Groups[0].Consumers == 0
	})
	w.must(watch.Process.Signal(os.Interrupt))
	_, err = io.Copy(io.Discard, out)
	w.must(err)
	w.must(watch.Wait())
}
