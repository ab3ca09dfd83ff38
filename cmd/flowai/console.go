package main

import (
	"io/fs"

	"github.com/flowai/flowai/internal/console"
	"github.com/flowai/flowai/web"
)

func (w *wiring) console() error {
	build, err := fs.Sub(web.Console, web.ConsoleDir)
	if err != nil {
		return err
	}
	pages, err := console.Load(build)
	w.Routes = append(w.Routes, pages.Routes)
	return err
}
