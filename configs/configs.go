// Package configs holds the resources that are built into the executable.
package configs

import (
	"embed"
	"io/fs"
)

//go:embed demo
var demo embed.FS

// Demo is a small clinic's bot, for resource.LoadFS. Its channel, "demo", reads
// DEMO_ACCESS_TOKEN, DEMO_APP_SECRET and DEMO_VERIFY_TOKEN.
var Demo fs.FS = demo

// Starter holds, in the folder "starter", the files that `flowai init` writes.
//
//go:embed starter
var Starter embed.FS
