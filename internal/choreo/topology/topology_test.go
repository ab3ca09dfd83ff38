package topology

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table in docs/choreography.md")

func TestThereAreSeventeenStreamsAndThoseForTurnsAndDeadLetters(t *testing.T) {
	want := strings.Fields(`agent agent-turns analytics dead flow flow-turns helpdesk ig-comment-activations ig-comments incoming llm-usage
		media notifications outgoing-chat outgoing-ig outgoing-meta status summary templates tool-executions wa-flow-logs`)
	var got []string
	seen := map[[2]string]bool{}
	for _, g := range Groups() {
		if seen[[2]string{g.Stream, g.Name}] {
			t.Errorf("%s/%s is listed twice", g.Stream, g.Name)
		}
		seen[[2]string{g.Stream, g.Name}] = true
		if name, ok := strings.CutPrefix(g.Stream, "stream:"); ok {
			got = append(got, name)
		}
	}
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Mail is finished by one commit, so a second group would never see the turn.
func TestEachModesStreamHasOneGroupWhichIsOrdered(t *testing.T) {
	var modes []Mode
	for _, route := range Routes() {
		modes = append(modes, route.Mode)
		groups := slices.DeleteFunc(Groups(), func(g Group) bool { return g.Stream != route.Stream })
		if len(groups) != 1 || groups[0].Order != Ordered {
			t.Errorf("mode %s has the groups %+v", route.Mode, groups)
		}
	}
	if !slices.Equal(modes, []Mode{ModeFlow, ModeAgent, ModeHuman}) {
		t.Errorf("modes: %q", modes)
	}
}

func TestASessionsRepliesGoToItsChannelAndAreStored(t *testing.T) {
	for channel, want := range map[string]string{
		WhatsApp:  "wa-ig-7 stream:outgoing-meta",
		Instagram: "ig-ig-7 stream:outgoing-ig",
		Webchat:   "wc-ig-7 stream:outgoing-chat",
	} {
		id := SessionID(channel, "ig-7")
		if got := fmt.Sprintf("%s %s", id, Outgoing(id)); got != want {
			t.Errorf("%s: got %q, want %q", channel, got, want)
		}
		if !slices.Contains(Groups(), group(Outgoing(id), "persist", RoleOrchestrator, Bulk)) {
			t.Errorf("nothing stores %s", Outgoing(id))
		}
	}
}

func TestTheDocsTableIsCurrent(t *testing.T) {
	const path, begin, end = "../../../docs/choreography.md", "<!-- topology -->\n", "<!-- /topology -->"
	table := "| Stream | Group | Role | Order |\n|---|---|---|---|\n"
	for _, g := range Groups() {
		table += fmt.Sprintf("| `%s` | `%s` | %s | %s |\n", g.Stream, g.Name, g.Role, g.Order)
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), begin)
	current, after, found := strings.Cut(rest, end)
	switch {
	case !found:
		t.Fatalf("%s lacks the table's markers", path)
	case *update:
		if err := os.WriteFile(path, []byte(before+begin+table+end+after), 0o644); err != nil {
			t.Fatal(err)
		}
	case current != table:
		t.Error("the table is out of date: run go test ./internal/choreo/topology -update")
	}
}
