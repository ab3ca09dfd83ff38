package resource

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// compiled returns nil for what is not a flow that compiles.
func (in installation) compiled(ref Ref) *flow.Flow {
	f, known := in.flows[ref]
	if definition, is := in.find(ref).(*Flow); is && !known {
		f, _ = flow.Compile(definition.Definition)
		in.flows[ref] = f
	}
	return f
}

func (in installation) uses(ref Ref) []flow.Use {
	if user, is := in.find(ref).(interface{ uses() []flow.Use }); is {
		return user.uses()
	}
	if f := in.compiled(ref); f != nil {
		return f.Uses()
	}
	return nil
}

// checkUses checks what a flow asks of other resources.
func (in installation) checkUses(ref Ref) []problem {
	var problems []problem
	for _, use := range in.uses(ref) {
		problems = append(problems, in.checkUse(use)...)
	}
	return problems
}

// checkUsers finds the stored flows that replacing a resource would break.
func (in installation) checkUsers(ref Ref) []problem {
	if in.stored[ref] == nil || ref.Kind != KindFlow && ref.Kind != KindTool {
		return nil
	}
	var problems []problem
	for _, user := range sorted(slices.Collect(maps.Values(in.stored))) {
		if in.applied[user.Ref()] != nil {
			continue
		}
		for _, use := range in.uses(user.Ref()) {
			if (Ref{use.Kind, use.Name}) != ref {
				continue
			}
			for _, p := range in.checkUse(use) {
				problems = append(problems, problem{message: fmt.Sprintf("this would break %s, which is already applied: %s", user.Ref(), p)})
			}
		}
	}
	return problems
}

func (in installation) checkUse(use flow.Use) []problem {
	ref := Ref{use.Kind, use.Name}
	switch target := in.find(ref).(type) {
	case nil:
		return []problem{missing(use.Path, ref)}
	case *Tool:
		return checkArguments(use, target)
	}
	f := in.compiled(ref)
	if f == nil {
		return nil
	}
	var problems []problem
	if use.Block != "" && !f.HasBlock(use.Block) {
		problems = append(problems, problem{use.Path, fmt.Sprintf("%s has no block %q", ref, use.Block)})
	}
	for _, name := range use.Arguments {
		if !f.HasVariable(name) {
			problems = append(problems, problem{use.Path, fmt.Sprintf("%s has no variable %q", ref, name)})
		}
	}
	return problems
}

func checkArguments(use flow.Use, t *Tool) []problem {
	var problems []problem
	declared := slices.Sorted(maps.Keys(t.Parameters))
	for _, name := range use.Arguments {
		if slices.Contains(declared, name) {
			continue
		}
		hint := "it has none"
		if len(declared) > 0 {
			hint = "it has " + strings.Join(declared, ", ")
		}
		problems = append(problems, problem{use.Path, fmt.Sprintf("%s has no parameter %q: %s", t.Ref(), name, hint)})
	}
	for _, name := range declared {
		if t.Parameters[name].Required && !use.Partial && !slices.Contains(use.Arguments, name) {
			problems = append(problems, problem{use.Path, fmt.Sprintf("%s requires the parameter %q", t.Ref(), name)})
		}
	}
	return problems
}
