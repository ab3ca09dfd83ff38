package doctor

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
)

func (e *exam) checkProcesses(ctx context.Context) (report Report) {
	processes, err := e.redis.bus.Processes(ctx)
	if err != nil {
		return unanswered(err)
	}
	if len(processes) == 0 {
		return say(Warning, "no process of flowai is running").remedy("Start `flowai run`.")
	}
	versions, roles, hosts := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, p := range processes {
		versions[p.Version], hosts[p.Host] = true, true
		for _, role := range p.Roles {
			roles[role] = true
		}
	}
	if e.database.resources == nil {
		report = say(Skipped, "which roles must run cannot be told without the resources")
	} else if absent := slices.DeleteFunc(e.database.resources.NeededRoles(), func(role string) bool { return roles[role] }); len(absent) > 0 {
		report = say(Failure, "no process runs %s", strings.Join(absent, ", ")).remedy("Start `flowai run --roles=%s`.", strings.Join(absent, ","))
	}
	running := strings.Join(slices.Sorted(maps.Keys(versions)), ", ")
	if len(versions) > 1 {
		report = append(report, say(Warning, "the processes are of different versions: %s", running).remedy("Finish the upgrade, by restarting the older ones.")...)
	} else if !versions[e.Version] {
		report = append(report, say(Warning, "the processes are of version %s, and this command is of %s", running, e.Version).
			remedy("Restart them to finish an upgrade, or run the command with their binary.")...)
	}
	if len(hosts) > 1 && e.Config.MediaURL == "" {
		report = append(report, say(Warning, "the processes are on %d hosts, and media is kept in a folder", len(hosts)).
			remedy("Unless they all mount that folder, set FLOWAI_MEDIA_URL to a bucket.")...)
	}
	return report.orElse("every role that is needed runs; processes: %d, of version %s", len(processes), running)
}

func (e *exam) checkGroups(ctx context.Context) (report Report) {
	stats, err := e.redis.bus.Stats(ctx)
	if err != nil {
		return unanswered(err)
	}
	for _, g := range stats.Groups {
		report = append(report, e.checkGroup(g)...)
	}
	return report.orElse("every group that has work has a consumer, and none is behind")
}

func (e *exam) checkGroup(g choreo.GroupStats) Report {
	switch {
	case g.Foreign && (g.Consumers == 0 || g.Oldest >= e.Config.Alerts.Lag):
		return say(Warning, "another program's group, %q, is not keeping up with %s, which holds every entry for it; entries: %d", g.Name, g.Stream, g.Unfinished()).
			remedy("Start that program or, in redis-cli, run: XGROUP DESTROY %q %q", e.Config.RedisPrefix+g.Stream, g.Name)
	case g.Foreign:
		return nil
	case g.Unattended():
		return say(Failure, "nobody consumes the group %s of %s; entries that wait: %d, the oldest for %s", g.Name, g.Stream, g.Unfinished(), g.Oldest.Round(time.Second)).
			remedy("Start a process with the role %s.", g.Role)
	case g.Delay >= e.Config.Alerts.Lag:
		return say(Warning, "the group %s of %s is %s behind; entries: %d", g.Name, g.Stream, g.Delay.Round(time.Second), g.Unfinished()).
			remedy("See in the log of the role %s what it waits for, or run more of it.", g.Role)
	}
	return nil
}
