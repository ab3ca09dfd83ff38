package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// NoHost stands in a Tool's URL for a server that is not known. It never resolves.
const NoHost = "https://replace-me.invalid"

// mendTool empties a tool that would be refused, and gives the cause.
func mendTool(t *resource.Tool) (cause string) {
	_, _, err := roundTrip(t)
	if err == nil {
		return ""
	}
	t.Definition, t.Secrets = tool.Definition{Description: t.Description, URL: NoHost, Parameters: t.Parameters}, nil
	if fault, ok := errors.AsType[*resource.Error](err); ok {
		return fault.Cause
	}
	return "it cannot be written"
}

// markCalls marks the blocks that call a tool which was emptied.
func (f *Flow) markCalls(causes map[string]string) {
	for block, called := range f.calls() {
		if causes[called] != "" {
			f.Todo(block, f.placeOf(block), fmt.Sprintf("The request does not fit a Tool (%s), so %s was left empty.", causes[called], called), "Fill in that Tool.")
		}
	}
}

// actionLists gives each list of actions with its block, which is "" for the flow's own.
func (f *Flow) actionLists() iter.Seq2[string, *[]flow.Action] {
	return func(yield func(string, *[]flow.Action) bool) {
		more := yield("", &f.GlobalActions) && yield("", &f.ClosingActions)
		for _, name := range slices.Sorted(maps.Keys(f.blocks)) {
			more = more && yield(name, &f.blocks[name].Actions) && yield(name, &f.blocks[name].LeavingActions)
		}
	}
}

// calls gives the block and the tool of each call.
func (f *Flow) calls() iter.Seq2[string, string] {
	return func(yield func(block, called string) bool) {
		for block, actions := range f.actionLists() {
			for _, a := range *actions {
				if a.Tool != nil && !yield(block, a.Tool.Name) {
					return
				}
			}
		}
	}
}

// dropUnfit takes out the actions for which compiling is no test.
func (f *Flow) dropUnfit() {
	for block, actions := range f.actionLists() {
		*actions = slices.DeleteFunc(slices.Clone(*actions), func(a flow.Action) bool { // blocks may share their lists
			cause := unfit(a)
			if cause != "" {
				f.Todo(block, f.placeOf(block), "An action was left out: "+cause+".", "Write it again here.")
			}
			return cause != ""
		})
	}
}

func unfit(a flow.Action) (cause string) {
	if a.Script != nil && TooIntricate(a.Script.Source) {
		return "its script nests too deeply"
	}
	if written, _ := json.Marshal(a); len(written) > flow.MaxStateBytes && json.Unmarshal(written, &flow.Action{}) != nil {
		return fmt.Sprintf("one of its values takes more than %d KiB", flow.MaxStateBytes>>10)
	}
	return ""
}

func (f *Flow) placeOf(block string) string {
	if b := f.blocks[block]; b != nil {
		return cmp.Or(b.Title, block)
	}
	return ""
}

// mend takes out what does not compile, such as a text past a limit, and cuts
// the loops that never end.
func (f *Flow) mend() error {
	const maxPasses = 20
	f.dropUnfit()
	for _, b := range f.blocks { // blocks may share their lists
		b.OutputConditions = slices.Clone(b.OutputConditions)
	}
	for range maxPasses {
		compiled, problems := flow.Compile(f.definition())
		if len(problems) == 0 && !f.cutLoops(compiled) {
			return nil
		}
		// From the last, so that a removal shifts no index that is still to come.
		var last []string
		for _, p := range slices.Backward(problems) {
			part := partOf(p.Path)
			if !slices.Equal(part, last) && !f.remove(part, p.Message) {
				return fmt.Errorf("%s: the flow would not be accepted: %s: %s", f.File, strings.Join(p.Path, "."), withoutSource(p.Message))
			}
			last = part
		}
	}
	return fmt.Errorf("%s: too many of its blocks go round for ever with nothing to wait for", f.File)
}

func (f *Flow) cutLoops(compiled *flow.Flow) (cut bool) {
	for _, found := range compiled.Lint() {
		if found.Serious {
			name := found.Path[1]
			f.blocks[name].Next, f.blocks[name].Split, cut = "", nil, true
			f.Todo(name, f.placeOf(name), "The bot would go round for ever from here, so it now ends here.", "Connect the block to what should follow.")
		}
	}
	return cut
}

// partOf cuts a path down to what is removed as one: a list's item, or a field.
func partOf(path []string) []string {
	length := 1
	switch path[0] {
	case "blocks":
		length = 3
	case "variables":
		length = 2
	}
	if len(path) > length {
		if _, err := strconv.Atoi(path[length]); err == nil {
			length++
		}
	}
	return path[:min(length, len(path))]
}

func (f *Flow) remove(part []string, cause string) bool {
	name, b := "", &flow.Block{}
	if len(part) > 2 {
		name, b, part = part[1], f.blocks[part[1]], part[2:]
	}
	index, _ := strconv.Atoi(part[len(part)-1])
	what := "An action"
	switch part[0] {
	case "actions":
		b.Actions = slices.Delete(b.Actions, index, index+1)
	case "leavingActions":
		b.LeavingActions = slices.Delete(b.LeavingActions, index, index+1)
	case "globalActions":
		f.GlobalActions = slices.Delete(f.GlobalActions, index, index+1)
	case "closingActions":
		f.ClosingActions = slices.Delete(f.ClosingActions, index, index+1)
	case "outputConditions":
		what, b.OutputConditions = "A condition", slices.Delete(b.OutputConditions, index, index+1)
	case "commands":
		what, f.Commands = "A command", slices.Delete(f.Commands, index, index+1)
	case "input":
		what, b.Input = "The check on the answer", &flow.Wait{Save: b.Input.Save}
	case "event":
		what, b.Event = "The wait for an event", nil
	case "variables":
		what, f.Variables[part[1]] = "The first value of "+part[1], nil
	case "next", "split":
		what, b.Next, b.Split = "The way out", "", nil
	default:
		return false
	}
	f.Todo(name, f.placeOf(name), fmt.Sprintf("%s was left out: %s.", what, withoutSource(cause)), "Write it again here.")
	return true
}

var quotedSource = regexp.MustCompile("^`.*`: ")

// withoutSource drops the expression that a problem quotes, for it may hold a credential.
func withoutSource(message string) string { return quotedSource.ReplaceAllString(message, "") }
