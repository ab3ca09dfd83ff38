package importer

import (
	"bytes"
	"fmt"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

// finish takes out, as findings, whatever would keep the result from being applied.
func (j *Job) finish() error {
	broken := map[string]string{}
	for _, r := range j.result.Resources {
		if t, is := r.(*resource.Tool); is {
			if cause := mendTool(t); cause != "" {
				broken[t.Name] = cause
			}
		}
	}
	if j.options.WithholdSecrets {
		j.withholdSecrets()
	}
	for _, f := range j.flows {
		if len(f.blocks) > flow.MaxBlocks {
			return fmt.Errorf("%s: it would make %d blocks, and a flow may have %d", f.File, len(f.blocks), flow.MaxBlocks)
		}
		f.markCalls(broken)
		if err := f.mend(); err != nil {
			return err
		}
		j.Add(&resource.Flow{Name: f.Name, Definition: f.definition()})
	}
	text, documents, err := roundTrip(j.result.Resources...)
	if len(text) > resource.MaxFileBytes {
		return fmt.Errorf("the resources would take more than the %d MiB of a file: import fewer or smaller bots at once", resource.MaxFileBytes>>20)
	}
	if err == nil {
		_, err = resource.Resolve(documents, nil)
	}
	if err != nil {
		return fmt.Errorf("the resources would not be accepted:\n%w", err)
	}
	j.result.YAML = text
	return nil
}

// roundTrip writes resources, and reads them back as apply would.
func roundTrip(all ...resource.Resource) (text []byte, documents []resource.Document, err error) {
	var out bytes.Buffer
	if err := resource.ExportWithSecrets(&out, all); err != nil {
		return nil, nil, err
	}
	documents, err = resource.LoadFile("output", bytes.NewReader(out.Bytes()), nil)
	return out.Bytes(), documents, err
}

func (f *Flow) definition() flow.Definition {
	d := f.Definition
	d.Blocks = make(map[string]flow.Block, len(f.blocks))
	for name, block := range f.blocks {
		d.Blocks[name] = *block
	}
	return d
}
