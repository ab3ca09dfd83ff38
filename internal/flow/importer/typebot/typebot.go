// Package typebot converts Typebot's exports, of versions 3 to 6.1.
package typebot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/resource"
)

// Format is Typebot's.
func Format() importer.Format {
	return importer.Format{Name: "Typebot", Convert: convert, Recognises: func(fields map[string]json.RawMessage) bool {
		// Typebot's API wraps what its editor exports.
		if bytes.Contains(fields["typebot"], []byte(`"groups"`)) {
			return true
		}
		// Any graph may have groups and edges.
		return fields["groups"] != nil && fields["edges"] != nil && (fields["events"] != nil || bytes.Contains(fields["groups"], []byte(`"blocks"`)))
	}}
}

// bot is an export, with what is known of it before it is converted.
type bot struct {
	export
	file   importer.File
	locale string
	// parsed keeps its JavaScript from one pass to the next.
	parsed map[string]parsed
	// kin are the bots that it links to, or that link to it, however indirectly.
	kin *family
	// links are its Typebot link steps that lead to a bot at hand.
	links  []link
	linked []*bot
	// isCalled says that a link leads to its start.
	isCalled bool
	// reaches has the bots that those lead to, however indirectly, and itself.
	reaches map[*bot]bool
}

func convert(job *importer.Job, files []importer.File) error {
	bots, err := read(files)
	if err != nil {
		return err
	}
	for _, b := range bots {
		b.locale, b.parsed = guessLocale(b), map[string]parsed{}
	}
	// How a variable is best read depends on all that is ever put in it, and that
	// on how others are read. Rehearsals find it out, until one learns nothing.
	const patience = 8
	families := relate(bots)
	for pass, learning := 0, true; learning && pass < 2*patience; pass++ {
		if err := convertAll(job.Rehearsal(), bots); err != nil {
			return err
		}
		learning = false
		for _, f := range families {
			if pass >= patience {
				f.seen.giveUp()
			}
			learning = learning || !reflect.DeepEqual(f.known, f.seen)
			f.known, f.seen = f.seen, f.seen.next()
		}
	}
	return convertAll(job, bots)
}

func read(files []importer.File) (bots []*bot, faults error) {
	size := 0
	for _, file := range files {
		var written struct {
			export
			Typebot *export
		}
		err := file.Decode(&written)
		b := &bot{export: *cmp.Or(written.Typebot, &written.export), file: file}
		switch size += b.size(); {
		case err != nil:
		case len(b.Groups) == 0:
			err = fmt.Errorf("%s: this Typebot export has no groups", file.Name)
		case size > maxSteps:
			err = fmt.Errorf("%s: too large: the bots of one import may have %d groups, blocks and variables in all", file.Name, maxSteps)
		}
		bots, faults = append(bots, b), errors.Join(faults, err)
	}
	return bots, faults
}

// maxSteps is more than a file of resources could hold.
const maxSteps = 5 * flow.MaxBlocks

func (b *bot) size() int {
	size := len(b.Groups) + len(b.Variables) + len(b.Events)
	for _, g := range b.Groups {
		size += len(g.Blocks)
	}
	return size
}

func convertAll(job *importer.Job, bots []*bot) error {
	all := map[*bot]*converter{}
	models := map[string]*modelTool{}
	for _, b := range bots {
		all[b] = newConverter(job, b, all, models)
	}
	for _, b := range bots {
		if all[b].convert(); all[b].spent > mostSpent {
			return fmt.Errorf("%s: too large: its flow would not fit the %d MiB of a file", b.file.Name, resource.MaxFileBytes>>20)
		}
	}
	return nil
}
