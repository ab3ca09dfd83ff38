package rest

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/resource"
)

// Fault is what is wrong at a path in a request's body. Its location is like body.spec.members[0].
func Fault(path []string, message string) error {
	location := "body"
	for _, step := range path {
		if step != "" && strings.Trim(step, "0123456789") == "" {
			location += "[" + step + "]"
		} else {
			location += "." + step
		}
	}
	return &huma.ErrorDetail{Location: location, Message: message}
}

// Invalid refuses a request for its faults.
func Invalid(detail string, faults ...error) error {
	return huma.NewError(http.StatusUnprocessableEntity, detail, faults...)
}

// InvalidSpec refuses a request for what [resource.ParseSpec] or [resource.Resolve] found in its spec.
func InvalidSpec(err error) error {
	var faults []error
	for _, fault := range resource.Faults(err) {
		faults = append(faults, Fault(slices.Concat([]string{"spec"}, fault.Field), cmp.Or(fault.Message, fault.Cause)))
	}
	return Invalid(err.Error(), faults...)
}
