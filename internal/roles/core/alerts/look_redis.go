package alerts

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/store"
)

// Redis's memory is an alert from one percentage of its limit, until it falls below the other.
const memoryHigh, memoryLow = 90, 80

func (w Watch) refusingRedis(ctx context.Context, _ openAlerts) ([]store.Alert, error) {
	err := w.Bus.Writable(ctx)
	if err == nil {
		return nil, nil
	}
	return []store.Alert{{
		Key: kindRedis, Params: map[string]string{"cause": err.Error()},
		Message: fmt.Sprintf("Redis does not answer, or takes no writes, so new messages are refused (%v). See that it runs and has memory and disk space; `flowai doctor` says more.", err),
	}}, nil
}

func (w Watch) fillingRedis(ctx context.Context, open openAlerts) ([]store.Alert, error) {
	stats, err := w.Bus.Stats(ctx)
	if err != nil || stats.MaxMemory == 0 {
		return nil, err
	}
	percent := 100 * stats.Memory / stats.MaxMemory
	if _, isOpen := open[kindRedisMemory]; percent < memoryLow || percent < memoryHigh && !isOpen {
		return nil, nil
	}
	return []store.Alert{{
		Key: kindRedisMemory, Params: map[string]string{"percent": strconv.FormatInt(percent, 10)},
		Message: fmt.Sprintf("Redis uses %d%% of its memory limit, at which it refuses new messages. Look for a backlog with `flowai streams`, or raise maxmemory.", percent),
	}}, nil
}

// absentRoles also finds a dead gateway, whose only other sign is that nothing happens.
func (w Watch) absentRoles(ctx context.Context, _ openAlerts) (troubles []store.Alert, _ error) {
	processes, err := w.Bus.Processes(ctx)
	if err != nil {
		return nil, err
	}
	for _, role := range w.Catalog.NeededRoles() {
		if !slices.ContainsFunc(processes, func(p choreo.Process) bool { return slices.Contains(p.Roles, role) }) {
			troubles = append(troubles, store.Alert{
				Key:     kindRole + "/" + role,
				Message: fmt.Sprintf("No process runs the role %[1]s, so its work is not being done. Start one, with `flowai run --roles=%[1]s`, or see why it stopped.", role),
			})
		}
	}
	return troubles, nil
}
