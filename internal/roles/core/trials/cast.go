package trials

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tool"
)

// cast gives the installation as it would be with the candidate, and the versions of the other flows that it reaches.
func (t Trials) cast(ctx context.Context, name string, c Candidate) (*flowtest.Bot, map[string]int, error) {
	reached, versions, err := t.reach(ctx, name, c)
	if err != nil {
		return nil, nil, err
	}
	library := t.Catalog.Library(ctx, nil)
	bot := &flowtest.Bot{Flows: reached}
	var failures [4]error
	bot.Calendars, failures[0] = all(t.Catalog, resource.KindHours, library.Hours)
	bot.Tools, failures[1] = all(t.Catalog, resource.KindTool, func(name string) (*tool.Tool, error) { return t.Catalog.Tool(ctx, name) })
	bot.Queues, failures[2] = all(t.Catalog, resource.KindQueue, func(name string) (*resource.Queue, error) { return t.Catalog.Queue(ctx, name) })
	bot.Agents, failures[3] = all(t.Catalog, resource.KindAgent, func(name string) (*agentloop.Agent, error) { return t.Catalog.Agent(ctx, name) })
	return bot, versions, errors.Join(failures[:]...)
}

func all[T any](c *catalog.Catalog, kind string, find func(name string) (T, error)) (found map[string]T, err error) {
	found = map[string]T{}
	for _, name := range c.Names(kind) {
		if found[name], err = find(name); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// reach compiles the candidate and every flow that it leads to. One that does not exist is left for the conversation to miss.
func (t Trials) reach(ctx context.Context, name string, c Candidate) (map[string]*flow.Flow, map[string]int, error) {
	// What was saved a moment ago, through another replica, must be here.
	if err := t.Catalog.Refresh(ctx); err != nil {
		return nil, nil, err
	}
	first, err := t.candidate(ctx, name, c)
	if err != nil {
		return nil, nil, err
	}
	reached, versions := map[string]*flow.Flow{name: first}, map[string]int{}
	for uses := first.Uses(); len(uses) > 0; uses = uses[1:] {
		other := uses[0].Name
		if uses[0].Kind != resource.KindFlow || reached[other] != nil {
			continue
		}
		found, version, err := t.stored(ctx, other, c.Drafts)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		reached[other], versions[other], uses = found, version, append(uses, found.Uses()...)
	}
	return reached, versions, nil
}

func (t Trials) candidate(ctx context.Context, name string, c Candidate) (*flow.Flow, error) {
	if len(c.Definition) > 0 {
		return compile(name, c.Definition, "flow-has-errors")
	}
	found, _, err := t.stored(ctx, name, true)
	return found, err
}

// stored gives a flow's draft, as version 0, or its published version: whichever is preferred, if it has both.
func (t Trials) stored(ctx context.Context, name string, preferDraft bool) (*flow.Flow, int, error) {
	version, err := t.Catalog.LatestVersion(ctx, name)
	if err != nil && !errors.Is(err, catalog.ErrUnknown) {
		return nil, 0, err
	}
	if preferDraft || version == 0 {
		draft, err := t.Store.Draft(ctx, name)
		if err == nil {
			found, err := compile(name, []byte(draft.Spec), "draft-has-errors")
			return found, 0, err
		}
		if version == 0 || !errors.Is(err, store.ErrNotFound) {
			return nil, 0, err
		}
	}
	found, err := t.Catalog.Flow(ctx, name, version)
	return found, version, err
}

func compile(name string, definition []byte, cause string) (*flow.Flow, error) {
	parsed, problems := resource.ParseFlow(name, definition)
	if len(problems) > 0 {
		return nil, rest.Refuse(http.StatusUnprocessableEntity, cause, fmt.Sprintf("the draft of %s cannot run: %s", name, describe(problems[0])))
	}
	compiled, _ := flow.Compile(parsed.Definition)
	return compiled, nil
}

func describe(p flow.Problem) string {
	return strings.TrimPrefix(strings.Join(p.Path, ".")+": "+p.Message, ": ")
}
