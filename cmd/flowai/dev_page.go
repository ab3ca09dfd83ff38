package main

import (
	"context"
	"io/fs"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/sandbox/devpage"
	"github.com/flowai/flowai/web"
)

// devPage gives the routes of the page on which a bot is tried, until ctx ends.
func devPage(ctx context.Context, resources *catalog.Catalog, meta simulation) (func(*echo.Echo), error) {
	files, err := fs.Sub(web.DevPage, web.DevPageDir)
	if err != nil {
		return nil, err
	}
	page := echo.WrapHandler(devpage.Page{
		Files: files, WhatsApp: meta.whatsApp, Instagram: meta.instagram, Stopping: ctx.Done(),
		Channels: func() (channels []devpage.Channel) {
			for _, c := range resources.Channels() {
				channels = append(channels, devpage.Channel{Name: c.Name, Type: c.Type, Username: c.Username})
			}
			return channels
		},
	}.Handler())
	return func(e *echo.Echo) {
		e.Any(devpage.Path, page)
		e.Any(devpage.Path+"/*", page)
	}, nil
}
