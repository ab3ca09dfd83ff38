package core

import "github.com/flowai/flowai/internal/roles/core/helpdesk"

func (c Core) webhooks(*helpdesk.Helpdesk) feature { return feature{} }
