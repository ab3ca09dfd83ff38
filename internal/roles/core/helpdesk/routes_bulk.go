package helpdesk

import (
	"context"
	"errors"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/roles/core/rest"
)

// Several names the tickets of a bulk change.
type Several struct {
	IDs []string `json:"ids" minItems:"1" maxItems:"200" nullable:"false"`
}

// BulkResult says which tickets were changed. One that is refused does not stop the others.
type BulkResult struct {
	Done    []string      `json:"done" nullable:"false"`
	Refused []BulkRefusal `json:"refused" nullable:"false"`
}

// BulkRefusal is why one ticket was left as it was.
type BulkRefusal struct {
	ID     string `json:"id"`
	Type   string `json:"type,omitempty"`
	Detail string `json:"detail"`
}

// changeMany makes all changes before any ticket is given out, lest one of these be given to somebody first.
func (h *Helpdesk) changeMany(ctx context.Context, ids []string, apply change) (BulkResult, error) {
	caller, result := rest.CallerOf(ctx), BulkResult{Done: []string{}, Refused: []BulkRefusal{}}
	err := h.transact(ctx, caller.Name, func(s *shift) error {
		for _, id := range ids {
			// A change refuses before it writes.
			err := error(huma.Error404NotFound("no ticket has this id"))
			if t := s.tx.Ticket(id); t != nil && caller.Sight.SeesTicket(*t) {
				err = apply(s, caller, t)
			}
			if problem, refused := errors.AsType[*huma.ErrorModel](err); refused {
				result.Refused = append(result.Refused, BulkRefusal{id, problem.Type, problem.Detail})
			} else if err != nil {
				return err
			} else {
				result.Done = append(result.Done, id)
			}
		}
		return nil
	})
	rest.ExchangeOf(ctx).Detail = strings.Join(result.Done, " ")
	return result, err
}

type bulkTransferRequest struct {
	Body struct {
		Several
		Transfer
	}
}

func (h *Helpdesk) transferMany(ctx context.Context, r *bulkTransferRequest) (BulkResult, error) {
	apply, err := h.transferring(ctx, r.Body.Transfer)
	if err != nil {
		return BulkResult{}, err
	}
	return h.changeMany(ctx, r.Body.IDs, apply)
}

type bulkCloseRequest struct {
	Body struct {
		Several
		Closing
	}
}

func (h *Helpdesk) closeMany(ctx context.Context, r *bulkCloseRequest) (BulkResult, error) {
	return h.changeMany(ctx, r.Body.IDs, closing(r.Body.Closing))
}
