package resources

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// explain turns what was held against a request into its answer. It leaves our own failures as they are.
func explain(ref resource.Ref, err error) error {
	if len(resource.Faults(err)) > 0 {
		return rest.InvalidSpec(err)
	}
	conflict := func(cause, advice string) error {
		return rest.Refuse(http.StatusConflict, cause, fmt.Sprintf("%s stays as it is: %v; %s", ref, err, advice))
	}
	if used, is := errors.AsType[*store.InUseError](err); is {
		names := make([]string, len(used.By))
		for i, user := range used.By {
			names[i] = user.String()
		}
		return conflict("in-use", "first change "+strings.Join(names, ", "))
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return huma.Error404NotFound(fmt.Sprintf("there is no %s of this name", ref.Kind))
	case errors.Is(err, store.ErrStaleResource):
		return conflict("stale-version", "read it again")
	case errors.Is(err, store.ErrOpenTickets):
		return conflict("open-tickets", "first close or transfer them")
	case errors.Is(err, store.ErrGuardsHistory):
		return conflict("restricted-history", "keep it without members, or lift the restriction first")
	case errors.Is(err, store.ErrFlowsStay):
		return conflict("flow-kept", "one that no channel leads to does no harm")
	}
	return err
}
