package core

import (
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/roles/core/comments"
	"github.com/flowai/flowai/internal/roles/core/records"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

func (c Core) comments() feature {
	return feature{
		routes: func(api rest.API) {
			comments.Register(api, c.Store)
			comments.RegisterTrial(api, c.Catalog.CommentRules)
		},
		workers: []choreo.Worker{records.Keeper(topology.IGCommentActivations, "core-ig-comment-activations", c.Store.SaveCommentActivations)},
	}
}
