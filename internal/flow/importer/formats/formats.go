// Package formats lists the products whose bots can be imported.
package formats

import (
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/importer/blip"
	"github.com/flowai/flowai/internal/flow/importer/typebot"
)

// Import finds the format of each file, and converts them all.
func Import(files []importer.File, options importer.Options) (*importer.Result, error) {
	return importer.Import([]importer.Format{blip.Format(), typebot.Format()}, files, options)
}
