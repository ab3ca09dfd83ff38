package agentloop

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
)

const (
	defaultSteps, maxSteps                 = 8, 50
	defaultContextTokens, maxContextTokens = 24_000, 200_000
	defaultOutputTokens, maxOutputTokens   = 4000, 100_000
	minTokens                              = 16
	defaultConversationCost, maxCost       = 1.0, 1e6
	defaultOutcome                         = "done"

	// MaxTurnTime is the most that an agent's limit on time can be.
	MaxTurnTime = 10 * time.Minute

	variablesName = "variables"
)

// Agent is a checked Definition, with its defaults filled in. It is immutable.
type Agent struct {
	Name string
	Definition
	QuietTime, MaxQuietTime, IdleTime, TurnTime time.Duration

	instructions, today flow.Formula
	// binds has the bound parameters of each of Tools.
	binds []map[string]flow.Formula
	uses  []flow.Use
}

// Uses lists its references to other resources.
func (a *Agent) Uses() []flow.Use { return a.uses }

// Targets lists its models, in the order in which they are asked.
func (a *Agent) Targets() []llm.Target {
	if a.FallbackModel == nil {
		return []llm.Target{a.Target}
	}
	return []llm.Target{a.Target, *a.FallbackModel}
}

// Bill charges a call to the agent and a chat, within its limits.
func (a *Agent) Bill(to llm.Bill) llm.Bill {
	to.Agent, to.ChatLimit, to.AgentLimit = a.Name, llm.Dollars(a.Limits.ConversationCost), llm.Dollars(a.Limits.DailyCost)
	return to
}

type compiler struct {
	flow.Formulas
	agent *Agent
}

// Compile returns either an agent or every problem found.
func Compile(name string, d Definition) (*Agent, []flow.Problem) {
	a := &Agent{Name: name, Definition: d}
	c := compiler{flow.NewFormulas(d.Locale, d.Timezone, []string{variablesName}).WithContact(), a}
	a.instructions, a.today = c.Text([]string{"instructions"}, d.Instructions), c.Value(nil, "now")
	c.target(d.Target)
	if d.FallbackModel != nil {
		c.target(*d.FallbackModel, "fallbackModel")
	}
	if t := d.Temperature; t != nil && (*t < 0 || *t > 2) {
		c.Reportf([]string{"temperature"}, "must be from 0 to 2")
	}
	for i, use := range d.Tools {
		c.tool(use, "tools", strconv.Itoa(i))
		if slices.ContainsFunc(d.Tools[:i], use.overlaps) {
			c.Reportf([]string{"tools", strconv.Itoa(i)}, "repeats a tool that is listed above")
		}
	}
	c.abilities()
	c.limits()
	c.refer("Queue", d.WatchedBy, "watchedBy")
	c.refer("Queue", d.Fallback.Queue, "fallback", "queue")
	if problems := c.Problems(); len(problems) > 0 {
		return nil, problems
	}
	a.uses = c.Uses()
	return a, nil
}

func (c compiler) require(text string, at ...string) {
	if strings.TrimSpace(text) == "" {
		c.Reportf(at, "is required")
	}
}

// refer notes an optional reference.
func (c compiler) refer(kind, name string, at ...string) {
	if name != "" {
		c.Use(flow.Use{Path: at, Kind: kind, Name: name})
	}
}

func under(at []string, names ...string) []string { return slices.Concat(at, names) }

func (c compiler) target(t llm.Target, at ...string) {
	c.require(t.Model, under(at, "model")...)
	c.refer("Provider", t.Provider, under(at, "provider")...)
}

func (u ToolUse) overlaps(other ToolUse) bool {
	return u.Tool == other.Tool && u.Server == other.Server &&
		(u.Tool != "" || slices.ContainsFunc(u.Allow, func(name string) bool { return slices.Contains(other.Allow, name) }))
}

func (c compiler) tool(use ToolUse, at ...string) {
	bound, binds := slices.Sorted(maps.Keys(use.Bind)), map[string]flow.Formula{}
	for _, name := range bound {
		binds[name] = c.Value(under(at, "bind", name), use.Bind[name])
	}
	c.agent.binds = append(c.agent.binds, binds)
	switch {
	case (use.Tool == "") == (use.Server == ""):
		c.Reportf(at, "name either a tool or a server")
	case use.Server != "" && len(use.Allow) == 0:
		c.Reportf(at, "list under allow the server's tools that the agent may call")
	case use.Server != "":
		c.refer("MCPServer", use.Server, under(at, "server")...)
	case len(use.Allow) > 0:
		c.Reportf(under(at, "allow"), "only a server has tools to allow")
	case slices.Contains(builtInNames(), use.Tool):
		c.Reportf(under(at, "tool"), "%s is the name of a built-in tool", use.Tool)
	default:
		c.Use(flow.Use{Path: under(at, "tool"), Kind: "Tool", Name: use.Tool, Arguments: bound, Partial: true})
	}
}

func (c compiler) abilities() {
	a := c.agent
	for _, list := range []struct {
		field, kind string
		names       []string
	}{{"knowledge", "Knowledge", a.Knowledge}, {"queues", "Queue", a.Queues}, {"agents", "Agent", a.Agents}, {"outcomes", "", a.Outcomes}} {
		for i, name := range list.names {
			at := []string{list.field, strconv.Itoa(i)}
			if c.require(name, at...); slices.Index(list.names, name) < i {
				c.Reportf(at, "is listed twice")
			} else if list.kind == "Agent" && name == a.Name {
				c.Reportf(at, "an agent cannot hand a conversation to itself")
			} else if list.kind != "" {
				c.refer(list.kind, name, at...)
			}
		}
	}
	if len(a.Outcomes) == 0 {
		a.Outcomes = []string{defaultOutcome}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Collect)) {
		switch field := a.Collect[name]; {
		case !flow.IsVariableName(name):
			c.Reportf([]string{"collect", name}, "a variable's name is made of letters, digits and _, and has no other meaning in expressions")
		case !slices.Contains([]string{"", "string", "number", "integer", "boolean"}, field.Type):
			c.Reportf([]string{"collect", name, "type"}, "must be string, number, integer or boolean")
		case len(field.Enum) > 0 && cmp.Or(field.Type, "string") != "string":
			c.Reportf([]string{"collect", name, "enum"}, "only a string has one")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Media)) {
		if !slices.Contains([]string{"image", "video", "audio", "document"}, a.Media[name].Kind) {
			c.Reportf([]string{"media", name, "kind"}, "must be image, video, audio or document")
		}
		if address, err := url.Parse(a.Media[name].URL); err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
			c.Reportf([]string{"media", name, "url"}, "must be an address such as https://shop.example/menu.pdf")
		}
	}
}

func (c compiler) limits() {
	a, l := c.agent, &c.agent.Limits
	a.QuietTime = c.duration(a.Quiet, time.Second, time.Minute, "quiet")
	a.MaxQuietTime = max(c.duration(a.MaxQuiet, 10*time.Second, 5*time.Minute, "maxQuiet"), a.QuietTime)
	a.IdleTime = c.duration(a.IdleTimeout, time.Hour, 30*24*time.Hour, "idleTimeout")
	a.TurnTime = c.duration(l.Time, time.Minute, MaxTurnTime, "limits", "time")
	l.Steps = within(c, cmp.Or(l.Steps, defaultSteps), 1, maxSteps, "steps")
	l.ContextTokens = within(c, cmp.Or(l.ContextTokens, defaultContextTokens), minTokens, maxContextTokens, "contextTokens")
	l.OutputTokens = within(c, cmp.Or(l.OutputTokens, defaultOutputTokens), minTokens, maxOutputTokens, "outputTokens")
	l.ConversationCost = within(c, cmp.Or(l.ConversationCost, defaultConversationCost), 0.0001, maxCost, "conversationCost")
	if l.DailyCost != 0 {
		within(c, l.DailyCost, 0.0001, maxCost, "dailyCost")
	}
}

func within[T int | float64](c compiler, value, least, most T, field string) T {
	if value < least || value > most {
		c.Reportf([]string{"limits", field}, "must be from %v to %d", least, int(most))
	}
	return value
}

func (c compiler) duration(written string, fallback, most time.Duration, at ...string) time.Duration {
	if written == "" {
		return fallback
	}
	duration, err := flow.ParseDuration(written)
	if err != nil {
		c.Reportf(at, "%v", err)
	} else if duration > most {
		c.Reportf(at, "must be at most %s", most)
	}
	return duration
}
