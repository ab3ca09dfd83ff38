// Package web holds what is built from this folder's TypeScript, so that Go alone builds flowai.
// `make web` builds it again.
package web

import "embed"

// Widget is the script that a site includes.
//
//go:embed dist/widget/widget.js
var Widget []byte

// DevPage holds, under DevPageDir, the page of `flowai dev`.
//
//go:embed dist/dev
var DevPage embed.FS

// DevPageDir is the folder of DevPage that has its index.html.
const DevPageDir = "dist/dev"

// Console holds, under ConsoleDir, the console.
//
//go:embed all:dist/console
var Console embed.FS

// ConsoleDir is the folder of Console that has its index.html.
const ConsoleDir = "dist/console"
