package inference

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	wholeBudget = "all"
	// settleTimeout is how long a call's cost waits for Redis. After that, all that was set aside counts as spent.
	settleTimeout = 30 * time.Second
)

// ErrOverBudget means that a call was not made, because it might pass a limit.
var ErrOverBudget = errors.New("the limit on spending is reached")

// taken is what a call is billed by.
type taken struct {
	llm.Usage
	seconds float64
}

// metered makes one call. It first sets aside the most that the call can cost, so that no number of calls at once can pass a limit.
func (s *Service) metered(ctx context.Context, bill llm.Bill, answer *llm.Answer, most taken, call func() (taken, error)) error {
	began, price := s.Now().UTC(), s.priceOf(answer.Target)
	hold := choreo.Hold{Ledger: "llm:" + began.Format(time.DateOnly), ID: ids.New(began), Amount: int64(price.of(most)), Budgets: s.budgets(bill)}
	exhausted, err := s.Bus.Reserve(ctx, hold)
	if err != nil {
		return err
	}
	if exhausted != "" {
		return s.overBudget(ctx, bill, exhausted)
	}

	_, observed := telemetry.StartCall(ctx, telemetry.Model, answer.Target.Model)
	used, err := call()
	observed.Note("gen_ai.usage.input_tokens", used.Input)
	observed.Note("gen_ai.usage.output_tokens", used.Output)
	observed.End(err == nil)
	failed, _ := errors.AsType[*llm.Error](err)
	guessed := used == taken{} && (err == nil || failed != nil && failed.MayBeBilled)
	if guessed {
		used = taken{Usage: llm.Usage{Input: most.Input}, seconds: most.seconds}
		if err == nil {
			used.Output = llm.Request{Items: answer.Items}.Tokens()
		}
	}
	cost := price.of(used)
	answer.Cost += cost
	var record choreo.Output
	if used != (taken{}) {
		record = choreo.To(topology.LLMUsage, bill.ChatID, event.LLMUsage{
			ChatID: bill.ChatID, TicketID: bill.TicketID, Agent: bill.Agent, Purpose: bill.Purpose, Provider: answer.Target.Provider, Model: answer.Target.Model,
			InputTokens: used.Input, CachedTokens: used.Cached, OutputTokens: used.Output, ReasoningTokens: used.Reasoning,
			CostMicros: int64(cost), Estimated: guessed || price.Model == AnyModel, DurationMS: s.Now().Sub(began).Milliseconds(), At: began,
		})
	}
	// The money is spent whatever becomes of the caller.
	settling, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
	defer cancel()
	if err := s.Bus.Settle(settling, hold, int64(cost), record); err != nil {
		s.Log.Warn("a call to a model went unrecorded", telemetry.IDs(ctx), zap.String("model", answer.Target.Model), zap.Int64("costMicros", int64(cost)), zap.Error(err))
	}
	return err
}

// budgets counts for an agent even while it has no limit, since it may be given one today.
func (s *Service) budgets(bill llm.Bill) []choreo.Budget {
	var budgets []choreo.Budget
	add := func(kind, name string, limit llm.Micros) {
		if limit == 0 {
			limit = s.DailyLimit
		}
		if name != "" {
			budgets = append(budgets, choreo.Budget{Name: kind + name, Limit: int64(limit)})
		}
	}
	add("", wholeBudget, 0)
	add("agent:", bill.Agent, bill.AgentLimit)
	add("chat:", bill.ChatID, bill.ChatLimit)
	return budgets
}

func (s *Service) overBudget(ctx context.Context, bill llm.Bill, exhausted string) (err error) {
	dollars := func(m llm.Micros) string { return fmt.Sprintf("US$ %g a day", float64(m)/1e6) }
	switch exhausted {
	case wholeBudget:
		err = fmt.Errorf("%w: %s for the installation (FLOWAI_LLM_DAILY_LIMIT)", ErrOverBudget, dollars(s.DailyLimit))
	case "agent:" + bill.Agent:
		err = fmt.Errorf("%w: %s for the agent %s (limits.dailyCost)", ErrOverBudget, dollars(bill.AgentLimit), bill.Agent)
	default:
		return fmt.Errorf("%w: %s for this conversation (limits.conversationCost)", ErrOverBudget, dollars(bill.ChatLimit))
	}
	s.raise(ctx, "llm-budget/"+exhausted, "Models are not being asked: "+err.Error())
	return err
}
