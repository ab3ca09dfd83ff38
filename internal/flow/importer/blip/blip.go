// Package blip converts the exports of Blip Builder into flows.
//
// Every variable of Blip's holds text, and so does every variable that stands
// for one here: an expression made by this package gives text or a truth value.
package blip

import (
	"encoding/json"

	"github.com/flowai/flowai/internal/flow/importer"
)

// Format is Blip Builder's, in any of its three envelopes.
func Format() importer.Format {
	return importer.Format{Name: "Blip Builder", Recognises: recognises, Convert: convert}
}

func recognises(fields map[string]json.RawMessage) bool {
	top := make(map[string]any, len(fields))
	for name, field := range fields {
		top[name] = parseNode(string(field)).value
	}
	_, states := unwrap(node{top})
	return len(states) > 0
}

// project is the exports that were given together. They share their variables,
// as the bots of a router and their subflows do.
type project struct {
	job  *importer.Job
	bots []*bot
	facts
	intents []intent
	// tools has the name of each request, so that two alike make one Tool.
	tools map[string]string
}

// bot is an export and the flow that it is becoming.
type bot struct {
	*importer.Flow
	*export
	project *project

	// called says that another bot runs it as a subflow.
	called bool
	// arrival is the block at which Redirects enter, if any does.
	arrival string
	// redirected says that the message of a Redirect may stand for the input somewhere in it.
	redirected bool
	timesOut   bool
	offers     bool

	spans           map[string]*blockSpans
	global, closing *span
	// helperBlocks and helperVariables name the ones that stand for nothing in the export, by purpose.
	helperBlocks, helperVariables map[string]string
	// spots says near where each block belongs.
	spots []spot
	// directory names the variables that give the block of each state's id, once an output needs them.
	directory []string
}

func convert(job *importer.Job, files []importer.File) error {
	p := &project{job: job, tools: map[string]string{}}
	for _, file := range files {
		top := parseNode(string(file.Data))
		p.add(file, botName(file), top)
		for _, name := range top.get("subflows").keys() {
			subflow := top.get("subflows", name)
			if _, states := unwrap(subflow); len(states) > 0 {
				p.add(file, name, subflow)
			}
		}
	}
	p.findIntents()
	p.survey()
	p.link()
	p.markReach()
	for _, b := range p.bots {
		b.nameBlocks()
	}
	for _, b := range p.bots {
		b.convert()
	}
	p.shareVariables()
	for _, b := range p.bots {
		b.checkTurns()
		b.layOut()
	}
	return nil
}

func (p *project) add(file importer.File, name string, written node) {
	p.bots = append(p.bots, &bot{
		Flow: p.job.NewFlow(file, name), export: readExport(name, written), project: p,
		spans: map[string]*blockSpans{}, global: newSpan(), closing: newSpan(),
		helperBlocks: map[string]string{}, helperVariables: map[string]string{},
	})
}

func (b *bot) convert() {
	for _, problem := range b.problems {
		b.Todo("", "", problem, "Compare the flow with the bot in Blip.")
	}
	for _, st := range b.states {
		b.convertState(st)
	}
	b.convertGlobalActions()
	b.convertArrival()
	b.convertRestart()
	b.addErrorBlock()
	b.trackStates()
	b.fillDirectory()
	if seconds := b.configuration.get("builder:stateExpiration"); seconds.exists() {
		b.convertExpiry(seconds.text())
	}
}
