package core

import "github.com/flowai/flowai/internal/roles/core/previews"

func (Core) previews() feature { return feature{routes: previews.Register} }
