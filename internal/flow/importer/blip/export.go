package blip

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

// export is a file in the form in which Blip runs it, whatever its envelope.
type export struct {
	// aliases are what a Redirect or a subflow block may call it.
	aliases []string
	states  []*state
	byID    map[string]*state
	root    *state
	// globals has only lists of actions.
	globals       *state
	configuration node
	problems      []string
}

// state is what Blip Builder shows as a block.
type state struct {
	id, title                  string
	position                   node
	entering, leaving, changed []action
	// local are the actions that an AI agent may call.
	local []action
	// input does not exist if the state is bypassed.
	input   node
	outputs []output
	ends    bool
	subflow string

	// callee is the bot that subflow names, if it was given.
	callee *bot
	// resumes says that a customer whom another bot redirects back may go on from here.
	resumes bool
	// onEntering and onLeaving say how a turn may have come here.
	onEntering, onLeaving reach
	// entry, stop and exit name its blocks, which for most states are one and the same.
	entry, stop, exit string
}

type action struct {
	// kind is in lower case.
	kind, name, title string
	settings          node
	conditions        []node
	forgiving         bool
	onEntering        bool
	timeout           float64
	// target is the bot that a Redirect names, if it was given.
	target *bot
}

// content is that of a message other than a text.
func (a action) content() node {
	if raw := a.settings.get("rawContent"); raw.exists() {
		return parseNode(tighten(raw.text()))
	}
	return a.settings.get("content")
}

type output struct {
	// to is the id of a state, or a variable in braces.
	to         string
	conditions []node
}

func (st *state) isDesk() bool {
	return strings.HasPrefix(st.id, "desk:") || slices.ContainsFunc(st.entering, action.forwardsToDesk)
}

func (st *state) handsOver() bool { return st.isDesk() || st.isAgent() }

func (st *state) isSubflow() bool { return strings.HasPrefix(st.id, "subflow:") || st.subflow != "" }

// asks reports whether it waits for the customer, at least under some conditions.
func (st *state) asks() bool { return st.input.exists() && !st.handsOver() && !st.isSubflow() }

func (st *state) alwaysAsks() bool { return st.asks() && len(st.input.get("conditions").items()) == 0 }

func (st *state) stops() bool { return st.asks() || st.handsOver() || st.isSubflow() }

func (st *state) actions() []action { return slices.Concat(st.entering, st.leaving, st.changed) }

// everyState includes the one that holds the global actions.
func (e *export) everyState() []*state { return append(slices.Clip(e.states), e.globals) }

// unwrap finds the states, by id, and the object that holds the rest of the bot.
func unwrap(top node) (holder node, states []node) {
	for _, holder := range []node{top.get("settings", "flow"), top.get("flow"), top} {
		for _, st := range holder.get("states").items() {
			if st.get("id").exists() && slices.ContainsFunc([]string{"root", "outputs", "inputActions"}, func(f string) bool { return st.get(f).exists() }) {
				return holder, holder.get("states").items()
			}
		}
	}
	for _, byID := range []node{top.get("flow"), top} {
		for _, id := range byID.keys() {
			st := byID.get(id)
			fields, _ := st.value.(map[string]any)
			if slices.ContainsFunc([]string{"$contentActions", "$conditionOutputs", "$defaultOutput", "$enteringCustomActions"}, func(f string) bool { return fields[f] != nil }) {
				if st.get("id").word() == "" {
					fields["id"] = id
				}
				states = append(states, st)
			} else if st.get("id").word() == id && st.get("$title").exists() {
				states = append(states, st)
			}
		}
		if len(states) > 0 {
			break
		}
	}
	return top, states
}

// botName is the file's, or its folder's where bots are kept as NAME/flow.json.
func botName(file importer.File) string {
	if folder := path.Base(path.Dir(strings.ReplaceAll(file.Name, `\`, "/"))); file.Stem() == "flow" && strings.Trim(folder, "./") != "" {
		return folder
	}
	return file.Stem()
}

// readExport takes the name by which a Redirect or a subflow block calls it.
func readExport(name string, top node) *export {
	holder, states := unwrap(top)
	e := &export{
		aliases: []string{name, top.get("identifier").word(), top.get("shortName").word(), holder.get("id").word()},
		byID:    map[string]*state{}, configuration: holder.get("configuration"),
	}
	for _, written := range states {
		cut := written.dropHuge()
		st := readState(written)
		if cut {
			e.problems = append(e.problems, fmt.Sprintf("The block %q has a text or a name that is too long for a flow, which was left out.", st.title))
		}
		if st.id == "" || e.byID[st.id] != nil {
			e.problems = append(e.problems, fmt.Sprintf("The block %q has no id of its own, and was left out.", st.title))
			continue
		}
		e.states, e.byID[st.id] = append(e.states, st), st
		if written.get("root").isTrue() && e.root == nil {
			e.root = st
		}
	}
	if top.dropHuge() {
		e.problems = append(e.problems, "The global actions or the configuration have a text or a name that is too long for a flow, which was left out.")
	}
	e.globals = readState(holder)
	if globals := top.get("globalActions"); globals.exists() {
		e.globals = readState(globals)
	}
	e.globals.title = "Global actions"
	if len(e.states) == 0 {
		e.states = []*state{{title: "start"}}
	}
	if e.root = cmp.Or(e.root, e.byID["onboarding"]); e.root == nil {
		e.root = e.states[0]
		e.problems = append(e.problems, fmt.Sprintf("No block is marked as the first, so the flow starts at %q.", e.root.title))
	}
	return e
}

// readState reads the editor's fields and the runtime's, of which a state has one set.
func readState(n node) *state {
	st := &state{
		id: n.get("id").word(), position: n.get("$position"), ends: n.get("end").isTrue(), subflow: n.get("shortNameOfSubflow").word(),
		entering: readActions(n.get("$enteringCustomActions"), n.get("inputActions")),
		changed:  readActions(n.get("$afterStateChangedActions"), n.get("afterStateChangedActions")),
		local:    readActions(n.get("$localCustomActions"), n.get("localCustomActions")),
		input:    n.get("input"),
	}
	const maxTitle = 200
	st.title = importer.Shorten(cmp.Or(n.get("$title").word(), n.get("name").word(), st.id), maxTitle)
	// What the editor shows below the input is sent once the customer has answered.
	messages := &st.entering
	for _, content := range n.get("$contentActions").items() {
		*messages = append(*messages, readActions(content.get("action"))...)
		if input := content.get("input"); input.exists() {
			if messages = &st.leaving; !n.get("input").isObject() {
				st.input = input
			}
		}
	}
	st.leaving = append(st.leaving, readActions(n.get("$leavingCustomActions"), n.get("outputActions"))...)
	if st.id == "onboarding" && n.get("$enteringCustomActions").exists() {
		st.setVariablesOnLeaving()
	}
	for i := range st.entering {
		st.entering[i].onEntering = true
	}
	if !st.input.isObject() || st.input.get("bypass").isTrue() {
		st.input = node{}
	}
	for _, o := range inOrder(n.get("$conditionOutputs"), n.get("outputs"), n.get("$defaultOutput")) {
		st.outputs = append(st.outputs, readOutput(o))
	}
	return st
}

// setVariablesOnLeaving does as the editor does when it publishes: a new customer is
// already at the first block, and would otherwise go on without its variables.
func (st *state) setVariablesOnLeaving() {
	sets := func(a action) bool { return a.kind == "setvariable" }
	for _, a := range st.entering {
		if sets(a) {
			st.leaving = append(st.leaving, a)
		}
	}
	st.entering = slices.DeleteFunc(st.entering, sets)
}

func readOutput(n node) output {
	o := output{to: n.get("stateId").word(), conditions: n.get("conditions").items()}
	if strings.EqualFold(n.get("typeOfStateId").word(), "variable") && o.to != "" && !hasVariables(o.to) {
		o.to = "{{" + o.to + "}}"
	}
	return o
}

func readActions(lists ...node) (actions []action) {
	for _, n := range inOrder(lists...) {
		if n.get("action").isObject() {
			n = n.get("action")
		}
		name := n.get("type").word()
		a := action{
			kind: strings.ToLower(name), name: name, title: n.get("$title").word(), settings: n.get("settings"),
			conditions: n.get("conditions").items(), forgiving: n.get("continueOnError").isTrue(), timeout: n.get("timeout").number(),
		}
		if text, is := a.settings.value.(string); is {
			a.settings = parseNode(text)
		}
		// A Redirect is only a message of this type, which older bots send themselves.
		if content := a.content(); a.settings.get("type").word() == "application/vnd.lime.redirect+json" && content.isObject() {
			a.kind, a.settings = "redirect", content
		}
		actions = append(actions, a)
	}
	return actions
}

func inOrder(lists ...node) (all []node) {
	for _, list := range lists {
		items := list.items()
		slices.SortStableFunc(items, func(a, b node) int { return cmp.Compare(a.get("order").number(), b.get("order").number()) })
		all = append(all, items...)
	}
	return all
}
