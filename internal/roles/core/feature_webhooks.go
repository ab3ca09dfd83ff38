package core

import "github.com/flowai/flowai/internal/roles/core/helpdesk"

// deskHub names the consoles' hub, and so the topic on which processes pass its events to each other.
const deskHub = "desk"

func (c Core) webhooks(*helpdesk.Helpdesk) feature { return feature{} }
