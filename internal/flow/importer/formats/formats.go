// Package formats lists the products whose bots can be imported.
package formats

import (
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/importer/blip"
)

// Import finds the format of each file, and converts them all.
func Import(files []importer.File, options importer.Options) (*importer.Result, error) {
	all := []importer.Format{blip.Format()}
	return importer.Import(all, files, options)
}
