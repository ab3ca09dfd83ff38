// Package configs holds the resources that are built into the executable.
package configs

import (
	"embed"
	"io/fs"
)

//go:embed demo
var demo embed.FS

// Demo is a small clinic's bot, for resource.LoadFS. Its channels are "demo" on
// WhatsApp, "demo-instagram" and "demo-site". Their secrets are in variables that start with DEMO_.
var Demo fs.FS = demo

// Starter holds, in the folder "starter", the files that `flowai init` writes.
//
//go:embed starter
var Starter embed.FS

// DemoTemplates is a JSON list of the WhatsApp templates that the demo's simulated account has approved.
//
//go:embed demo-templates.json
var DemoTemplates []byte
