package importer

import (
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

func (j *Job) finish() error {
	for _, f := range j.flows {
		f.Blocks = make(map[string]flow.Block, len(f.blocks))
		for name, block := range f.blocks {
			f.Blocks[name] = *block
		}
		j.Add(&resource.Flow{Name: f.Name, Definition: f.Definition})
	}
	return nil
}
