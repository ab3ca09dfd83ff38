package importer

import (
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

// Flow is a flow being made. Its blocks reach the Definition when the job ends.
type Flow struct {
	flow.Definition
	Name string
	File string

	job           *Job
	blocks        map[string]*flow.Block
	blockNames    Names
	variables     map[string]string // by the name in the export
	variableNames Names
	reported      map[Finding]bool
}

// NewFlow starts a flow, with a name made from its title.
func (j *Job) NewFlow(file File, title string) *Flow {
	f := &Flow{
		Definition: flow.Definition{Variables: flow.Values{}},
		Name:       j.Name(resource.KindFlow, title), File: file.Name, job: j,
		blocks: map[string]*flow.Block{}, blockNames: Names{Separator: "-"},
		variables: map[string]string{}, variableNames: Names{Separator: "_", Refuses: isReserved},
		reported: map[Finding]bool{},
	}
	j.flows = append(j.flows, f)
	j.result.Origins = append(j.result.Origins, Origin{Flow: f.Name, File: file.Name, Format: j.format})
	return f
}

// NewBlock adds an empty block with a title, and a new name made from it.
func (f *Flow) NewBlock(title string) (name string, block *flow.Block) {
	name, block = f.blockNames.Unique(Slug(title, "block")), &flow.Block{}
	if title != name {
		block.Title = oneLine(title)
	}
	f.blocks[name] = block
	return name, block
}

// Block gives a block that [Flow.NewBlock] made, or nil.
func (f *Flow) Block(name string) *flow.Block { return f.blocks[name] }

// Variable gives our name for one of the export's. The first time, it declares
// the variable, as null; Variables may be given another first value.
func (f *Flow) Variable(theirs string) string {
	if f.variables[theirs] == "" {
		f.variables[theirs] = f.NewVariable(theirs)
	}
	return f.variables[theirs]
}

// NewVariable declares a variable that is none of the export's.
func (f *Flow) NewVariable(title string) string {
	name := f.variableNames.Unique(Identifier(title))
	f.Variables[name] = nil
	return name
}

// isReserved adds to the language's own words the names that hide a variable
// inside options and pick.
func isReserved(name string) bool { return flow.IsReserved(name) || name == "item" || name == "result" }
