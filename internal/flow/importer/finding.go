package importer

import (
	"strings"
	"unicode"
)

// Finding is something that did not carry over as it was. It holds no credential.
type Finding struct {
	File    string `json:"file"`
	Place   string `json:"place,omitempty" doc:"Where it is in the export, as the other product's editor shows it."`
	Flow    string `json:"flow,omitempty"`
	Block   string `json:"block,omitempty"`
	Problem string `json:"problem"`
	Advice  string `json:"advice,omitempty" doc:"What to do. Without it, the finding is only for information."`
}

// Report lists a finding that belongs to no flow.
func (j *Job) Report(finding Finding) {
	for _, text := range []*string{&finding.Place, &finding.Problem, &finding.Advice} {
		*text = oneLine(*text)
	}
	j.result.Findings = append(j.result.Findings, finding)
}

// Todo reports what a person must see to, and marks the block with it, or the
// flow if block is "". Problem and advice are sentences.
func (f *Flow) Todo(block, place, problem, advice string) {
	finding := Finding{File: f.File, Place: place, Flow: f.Name, Block: block, Problem: problem, Advice: advice}
	if f.reported[finding] {
		return
	}
	f.reported[finding] = true
	f.job.Report(finding)
	if advice == "" {
		return
	}
	list := &f.Definition.Todo
	if b := f.blocks[block]; b != nil {
		list = &b.Todo
	}
	if mark := (Finding{Block: block, Problem: problem, Advice: advice}); !f.reported[mark] {
		f.reported[mark], *list = true, append(*list, oneLine(problem+" "+advice))
	}
}

// Remark reports a difference that needs no work. It marks nothing.
func (f *Flow) Remark(block, place, problem string) { f.Todo(block, place, problem, "") }

// oneLine keeps an export's words from drawing on a terminal or filling a page.
func oneLine(text string) string {
	const maxLength = 600
	return Shorten(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "), maxLength)
}

// Shorten cuts text to a length in characters, and marks the cut.
func Shorten(text string, maxLength int) string {
	if runes := []rune(text); len(runes) > maxLength {
		return string(runes[:maxLength-1]) + "…"
	}
	return text
}
