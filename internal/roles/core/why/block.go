package why

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/store"
)

type flowVersion struct {
	name   string
	number int
}

// block tells of a step. calling is set if the turn stopped in it only for a tool.
func (s *story) block(ctx context.Context, step flow.Step, at time.Time, calling bool) *TimelineBlock {
	written := s.written(ctx, step)
	b := &TimelineBlock{
		Flow: step.Flow, Version: step.Version, Name: step.Block, Title: written.Title, Resumed: step.Resumed, Exit: step.Exit,
		Conditions: tried(written.OutputConditions, step.Exit),
	}
	// The record does not tell a stop at a wait action from one at the block's end.
	mayBeAsleep := slices.ContainsFunc(written.Actions, func(a flow.Action) bool { return a.Wait != nil }) && (written.Type == "" || !step.Resumed)
	switch {
	case step.Exit != "" || calling || mayBeAsleep:
	case written.Type != "":
		b.Stop = written.Type
	case written.Input != nil:
		b.Stop = "input"
	case written.Event != nil:
		b.Stop = "event"
	}
	told := TimelineStep{Kind: kindBlock, At: at, Block: b, Failed: step.Exit == "error"}
	// It may quote a tool's failure, and is otherwise read only among a chat's turns.
	if s.mayRead(store.RoleSupervisor, "chats") {
		told.Detail = s.unlessConcealed(step.Error)
	}
	s.add(told)
	return b
}

// written is a step's block in the version that ran.
func (s *story) written(ctx context.Context, step flow.Step) flow.Block {
	version := flowVersion{step.Flow, step.Version}
	if s.flows[version] == nil {
		published, err := s.Store.FlowVersion(ctx, step.Flow, step.Version)
		if !s.found(err) {
			return flow.Block{}
		}
		s.flows[version] = published
	}
	return s.flows[version].Blocks[step.Block]
}

// tried works out from a block's exit which conditions were tried: they go in order, until one holds.
func tried(conditions []flow.Condition, exit string) (all []TimelineCondition) {
	held := 0
	switch way, number, _ := strings.Cut(exit, " "); way {
	case "condition":
		held, _ = strconv.Atoi(number)
		conditions = conditions[:min(held, len(conditions))]
	case "next", "split", "jump", "end", "return":
	default:
		return nil // it was left by another way, or not at all
	}
	for i, condition := range conditions {
		all = append(all, TimelineCondition{When: condition.When, Held: i+1 == held})
	}
	return all
}
