package flowtest

import (
	"fmt"
	"io"
	"strings"

	"github.com/flowai/flowai/internal/resource"
)

// Report is how the tests went, in their order, and what they reached, by flow.
type Report struct {
	Results  []Result
	Coverage []FlowCoverage
}

// Result is one test's. It passed if it has no Faults.
type Result struct {
	Name   string
	Faults []*resource.Error
	// Story is what happened in the step that failed.
	Story []string
	Miss  Miss
}

// Miss is where a test failed, for somebody who does not read its file.
type Miss struct {
	Step     int      `json:"step,omitempty" doc:"The step that failed, from 1."`
	Given    string   `json:"given,omitempty" doc:"That step, in JSON."`
	Block    string   `json:"block,omitempty" doc:"The last block of the test's flow that it ran."`
	Expected []string `json:"expected,omitempty" doc:"Its messages as they were saved, if they now differ."`
	Got      []string `json:"got,omitempty" doc:"And as they are now."`
}

// FlowCoverage names the blocks of a flow that no test reached.
type FlowCoverage struct {
	Flow   string
	Blocks int
	Missed []string
}

// Failed counts the tests that failed.
func (r Report) Failed() (n int) {
	for _, result := range r.Results {
		if len(result.Faults) > 0 {
			n++
		}
	}
	return n
}

// Missed counts the blocks that no test reached.
func (r Report) Missed() (n int) {
	for _, c := range r.Coverage {
		n += len(c.Missed)
	}
	return n
}

// Print writes the report for a person.
func (r Report) Print(w io.Writer) {
	const margin = "      "
	indented := strings.NewReplacer("\n", "\n  "+margin)
	for _, result := range r.Results {
		if len(result.Faults) == 0 {
			fmt.Fprintf(w, "ok    %s\n", result.Name)
			continue
		}
		fmt.Fprintf(w, "FAIL  %s\n", result.Name)
		for _, f := range result.Faults {
			fmt.Fprintf(w, "%s%s:%d: %s\n", margin, f.File, f.Line, indented.Replace(f.Cause))
		}
		if len(result.Story) > 0 {
			fmt.Fprintf(w, "%swhat happened:\n", margin)
		}
		for _, line := range result.Story {
			fmt.Fprintf(w, "%s  %s\n", margin, strings.ReplaceAll(line, "\n", "\n    "+margin))
		}
	}
	fmt.Fprintln(w)
	for _, c := range r.Coverage {
		fmt.Fprintf(w, "Flow/%s: %d of %d blocks reached", c.Flow, c.Blocks-len(c.Missed), c.Blocks)
		if len(c.Missed) > 0 {
			fmt.Fprintf(w, "; never reached: %s", strings.Join(c.Missed, ", "))
		}
		fmt.Fprintln(w)
	}
}
