package alerts

import (
	"strings"

	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/store"
)

// The kinds of alert that the watch raises. Others come by stream:notifications.
const (
	kindDatabase    = "database"
	kindRedis       = "redis"
	kindRedisMemory = "redis-memory"
	kindRole        = "role"
	kindLag         = "lag"
	kindDeadLetters = "dead-letters"
	kindTool        = "tool"
	kindToken       = "token"
	kindDestination = "destination"
)

// kindBudget comes by the stream, and the watch only ends it.
const kindBudget = "llm-budget"

// split gives the kind that begins a key, and what follows it.
func split(key string) (kind, subject string) {
	if i := strings.IndexAny(key, "/:"); i >= 0 {
		return key[:i], key[i+1:]
	}
	return key, ""
}

// pathOf is the console's page on which to look into an alert.
func pathOf(key string) string {
	switch kind, _ := split(key); kind {
	case "paused", "undelivered", "comments", "token-refresh", kindToken:
		return "/settings/channels"
	case "webhook":
		return "/settings/webhooks"
	case "template":
		return "/templates"
	case "form":
		return "/studio/endpoints"
	case "llm-account":
		return "/ai/providers"
	case kindBudget:
		return "/ai/cost"
	case kindTool:
		return "/studio/tools"
	case kindDeadLetters:
		return "/system/letters"
	case kindLag, kindRole, kindRedisMemory:
		return "/system/map"
	}
	return "/system/alerts"
}

func noticeOf(publicURL string, alerts ...store.Alert) pager.Notice {
	notice := pager.Notice{PublicURL: publicURL}
	for _, row := range alerts {
		a := present(row)
		notice.Alerts = append(notice.Alerts, pager.Alert{Key: a.Key, Channel: a.Channel, Message: a.Message, Path: a.Path, RaisedAt: a.RaisedAt, ResolvedAt: a.ResolvedAt})
	}
	return notice
}
