package rest

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
)

// Bodies describes, for the OpenAPI document, what a stream reads and writes.
type Bodies struct {
	// TakesBytes is set if the request is a file.
	TakesBytes bool
	// Answer is a value of the type of the JSON answer, or nil if the answer is a file.
	Answer any
}

// Stream adds an operation that reads its request and writes its answer itself.
// Its context never ends, so that a large transfer is not cut off: the handler must bound its own waits.
// If it returns an error, it must have written nothing.
func Stream[In any](api API, route Route, bodies Bodies, handler func(http.ResponseWriter, *http.Request, *In) error) {
	operation := api.operation(route)
	bodies.describe(&operation, api.huma.OpenAPI().Components.Schemas)
	huma.Register(api.huma, operation, func(_ context.Context, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(c huma.Context) {
			raw := humaecho.UnwrapV4(c)
			if err := handler(raw.Response(), raw.Request().WithContext(context.WithoutCancel(c.Context())), in); err != nil {
				api.writeProblem(c.Context(), raw.Response(), err)
				return
			}
			api.audit(c.Context(), route)
		}}, nil
	})
}

func (b Bodies) describe(operation *huma.Operation, schemas huma.Registry) {
	bytes := map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}
	if b.TakesBytes {
		operation.RequestBody = &huma.RequestBody{Required: true, Content: bytes}
	}
	status, answer := cmp.Or(operation.DefaultStatus, http.StatusOK), bytes
	if b.Answer != nil {
		answer = map[string]*huma.MediaType{"application/json": {Schema: schemas.Schema(reflect.TypeOf(b.Answer), true, "")}}
	}
	operation.Responses = map[string]*huma.Response{strconv.Itoa(status): {Description: http.StatusText(status), Content: answer}}
}
