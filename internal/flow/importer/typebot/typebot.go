// Package typebot converts Typebot's exports, of versions 3 to 6.1.
package typebot

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// Format is Typebot's.
func Format() importer.Format {
	return importer.Format{Name: "Typebot", Convert: convert, Recognises: func(fields map[string]json.RawMessage) bool {
		// Typebot's API wraps what its editor exports.
		return fields["groups"] != nil && fields["edges"] != nil || fields["typebot"] != nil
	}}
}

// bot is an export, with what is known of it before it is converted.
type bot struct {
	export
	file importer.File
	// kin are the bots that it links to, or that link to it, however indirectly.
	kin *family
	// links are its Typebot link steps that lead to a bot at hand.
	links []link
}

func convert(job *importer.Job, files []importer.File) error {
	bots, err := read(files)
	if err != nil {
		return err
	}
	// How a variable is best read depends on all that is ever put in it, and that
	// on how others are read. Rehearsals find it out, until one learns nothing.
	const patience = 8
	families := relate(bots)
	for pass, learning := 0, true; learning && pass < 2*patience; pass++ {
		convertAll(job.Rehearsal(), bots)
		learning = false
		for _, f := range families {
			if pass >= patience {
				f.seen.giveUp()
			}
			learning = learning || !reflect.DeepEqual(f.known, f.seen)
			f.known, f.seen = f.seen, f.seen.next()
		}
	}
	convertAll(job, bots)
	return nil
}

func read(files []importer.File) (bots []*bot, faults error) {
	for _, file := range files {
		var written struct {
			export
			Typebot *export
		}
		err := file.Decode(&written)
		b := &bot{export: *cmp.Or(written.Typebot, &written.export), file: file}
		switch {
		case err != nil:
		case len(b.Groups) == 0:
			err = fmt.Errorf("%s: this Typebot export has no groups", file.Name)
		case b.size() > maxSteps:
			err = fmt.Errorf("%s: it has more than %d groups, blocks and variables", file.Name, maxSteps)
		}
		bots, faults = append(bots, b), errors.Join(faults, err)
	}
	return bots, faults
}

// maxSteps is more than the largest flow could hold.
const maxSteps = 5 * flow.MaxBlocks

func (b *bot) size() int {
	size := len(b.Groups) + len(b.Variables) + len(b.Events)
	for _, g := range b.Groups {
		size += len(g.Blocks)
	}
	return size
}

func convertAll(job *importer.Job, bots []*bot) {
	all := map[*bot]*converter{}
	models := map[string]*modelTool{}
	for _, b := range bots {
		all[b] = newConverter(job, b, all, models)
	}
	for _, b := range bots {
		all[b].convert()
	}
}
