package livemap

import (
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestAGroupsStateAndWhatToDoAboutIt(t *testing.T) {
	engine := topology.Group{Stream: string(topology.Flow), Name: "engine", Role: topology.RoleEngine}
	foreign := topology.Group{Stream: string(topology.Flow), Name: "spy"}
	for name, c := range map[string]struct {
		stats         choreo.GroupStats
		state, advice string
	}{
		"just in time":      {choreo.GroupStats{Group: engine, Consumers: 1, Unread: 9, Delay: BehindAfter - time.Millisecond}, StateOK, ""},
		"parked for hours":  {choreo.GroupStats{Group: engine, Consumers: 1, Pending: 1, Waiting: 1, Oldest: 3 * time.Hour}, StateOK, ""},
		"no work, nobody":   {choreo.GroupStats{Group: engine}, StateStopped, ""},
		"late":              {choreo.GroupStats{Group: engine, Consumers: 1, Unread: 9, Delay: BehindAfter}, StateBehind, "behind: see the log of engine, or add a replica"},
		"late, with nobody": {choreo.GroupStats{Group: engine, Unread: 9, Delay: time.Minute}, StateUnattended, "start a process with the role engine"},
		"another program's": {choreo.GroupStats{Group: foreign, Foreign: true, Consumers: 1, Unread: 9, Delay: time.Minute}, StateBehind, "XGROUP DESTROY"},
	} {
		group := present(c.stats)
		advice := strings.Join(StreamMap{Groups: []StreamGroup{group}}.troubles(), "\n")
		if group.State != c.state || !strings.HasSuffix(advice, c.advice) || (advice == "") != (c.advice == "") {
			t.Errorf("%s: it is %s, with %q; want %s, with %q", name, group.State, advice, c.state, c.advice)
		}
	}
}
