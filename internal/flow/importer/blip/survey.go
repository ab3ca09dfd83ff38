package blip

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// facts are what the conversion of one action needs to know of all the others.
type facts struct {
	// written has the variables that something sets, and spelling has them by their lower case.
	written  map[string]bool
	spelling map[string]string
	// constants has those that are only ever set to one text.
	constants map[string]string
	// documents has those that are read as a file or a place.
	documents map[string]bool
	// tested has those of which a condition asks whether they are set.
	tested map[string]bool
	// encoded has those that a script has made fit for a URL.
	encoded map[string]bool
	// preset has those that are ever set to a text, and slashed those that are to one with a slash.
	preset, slashed map[string]bool
	// teams are the desk's, as far as the bots name them; teamField is the contact's field that holds one.
	teams     []string
	teamField string
	// readsOptionIDs says that something looks for the id of a WhatsApp option.
	readsOptionIDs bool
}

var (
	documentRead = regexp.MustCompile(`([\w.-]+)@(?:uri|type|latitude|longitude)\b`)
	teamField    = regexp.MustCompile(`(?i)^(?:teams?|equipes?|filas?|queues?|time|setor|departamento)$`)
	teamInScript = regexp.MustCompile(`(?i)(?:\b(?:team|equipe|fila)(?:name)?\s*={1,3}|teams\.(?:includes|indexOf)\()\s*['"]([^'"{}\n]+)['"]`)
)

func (p *project) survey() {
	p.facts = facts{
		written: map[string]bool{}, spelling: map[string]string{}, constants: map[string]string{},
		documents: map[string]bool{}, encoded: map[string]bool{}, tested: map[string]bool{},
		preset: map[string]bool{}, slashed: map[string]bool{},
	}
	for _, b := range p.bots {
		for _, st := range b.everyState() {
			p.noteWrite(st.input.get("variable").word(), "")
			p.noteConditions(st.input.get("conditions").items())
			for _, o := range st.outputs {
				p.noteConditions(o.conditions)
			}
			for _, a := range st.actions() {
				p.noteAction(a)
			}
		}
	}
}

// noteWrite takes the text that a variable is set to, or "" if that is not known.
func (f *facts) noteWrite(name, constant string) {
	if name = contextName(name); name == "" {
		return
	}
	f.preset[name], f.slashed[name] = f.preset[name] || constant != "", f.slashed[name] || strings.Contains(constant, "/")
	if f.written[name] && f.constants[name] != constant {
		constant = ""
	}
	f.written[name], f.constants[name] = true, constant
	f.spelling[strings.ToLower(name)] = cmp.Or(f.spelling[strings.ToLower(name)], name)
}

func (f *facts) noteConditions(conditions []node) {
	for _, c := range conditions {
		f.noteReads(c.text())
		if c := readCondition(c); strings.HasSuffix(c.comparison, "exists") {
			f.tested[contextName(c.variable)] = true
		} else if c.findsDocument() {
			f.documents[contextName(c.variable)] = true
		}
	}
}

func (f *facts) noteReads(text string) {
	f.readsOptionIDs = f.readsOptionIDs || strings.Contains(text, "#wa.interactive.")
	for _, match := range documentRead.FindAllStringSubmatch(text, -1) {
		f.documents[contextName(match[1])] = true
	}
}

func (f *facts) noteAction(a action) {
	f.noteConditions(a.conditions)
	f.noteReads(a.settings.text())
	constant := ""
	if a.kind == "setvariable" {
		constant = a.settings.get("value").text()
	}
	for _, field := range []string{"variable", "outputVariable", "exceptionVariable", "responseStatusVariable", "responseBodyVariable"} {
		f.noteWrite(a.settings.get(field).word(), constant)
	}
	source := a.settings.get("source").text()
	for _, call := range contextCall.FindAllStringSubmatch(source, -1) {
		if call[1] != "get" {
			f.noteWrite(call[2], "")
		}
	}
	if strings.Contains(source, "encodeURI") {
		f.encoded[contextName(a.settings.get("outputVariable").text())] = true
	}
	if readsDocument.MatchString(source) {
		for _, name := range a.settings.get("inputVariables").texts() {
			f.documents[contextName(name)] = true
		}
	}
	for _, match := range teamInScript.FindAllStringSubmatch(source, -1) {
		f.noteTeam(match[1])
	}
	extras := a.settings.get("extras")
	for _, field := range extras.keys() {
		if a.kind == "mergecontact" && teamField.MatchString(field) {
			f.teamField = cmp.Or(f.teamField, field)
			f.noteTeam(extras.get(field).word())
		}
	}
}

func (f *facts) noteTeam(name string) {
	const maxTeams = 40 // with more, the expressions that list them would pass their limit
	known := slices.ContainsFunc(f.teams, func(team string) bool { return strings.EqualFold(team, name) })
	if name != "" && !hasVariables(name) && !known && len(f.teams) < maxTeams {
		f.teams = append(f.teams, name)
	}
}

// spelled takes a variable that nothing sets for the one that differs from it only in case.
func (f *facts) spelled(name string) string {
	if f.written[name] {
		return name
	}
	return cmp.Or(f.spelling[strings.ToLower(name)], name)
}
