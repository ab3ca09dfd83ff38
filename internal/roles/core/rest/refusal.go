package rest

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

// Refuse is a problem whose type names its cause, so that a program can tell it from others and a console can translate it.
func Refuse(status int, cause, detail string) error {
	problem := huma.NewError(status, detail).(*huma.ErrorModel)
	problem.Type = "urn:flowai:" + cause
	return problem
}

// Forbid refuses a caller who is known, but may not do this.
func Forbid(detail string) error { return Refuse(http.StatusForbidden, "forbidden", detail) }
