package choreo

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// forgetPage is how many entries are read, and at most removed, at a time.
const forgetPage = 200

// Somebody says by what a customer's part of Redis is known.
type Somebody struct {
	SessionIDs []string
	// Senders are the providers' ids of the customer. What came from them after Until is left alone.
	Senders []string
	Until   time.Time
	// Mentions give away a record that names no chat, such as that of a form.
	Mentions []string
}

// Forget removes a customer's sessions, with their mail and timers, and every unfinished entry about
// them. Handlers that are at work on one commit nothing more, but what they write elsewhere is the
// caller's to remove. It returns the ids of the replies that it removed, even with an error, and can be repeated.
func (b *Bus) Forget(ctx context.Context, who Somebody) (replies []string, err error) {
	if _, err := b.call(ctx, b.scripts.forget, forgetting{common: b.common(), Sessions: who.SessionIDs}); err != nil {
		return nil, err
	}
	// In the table's order, which is mostly the order in which work moves on.
	var done []string
	for _, group := range topology.Groups() {
		if slices.Contains(done, group.Stream) {
			continue
		}
		done = append(done, group.Stream)
		removed, err := b.forgetEntries(ctx, group.Stream, who)
		if strings.HasPrefix(group.Stream, "stream:outgoing") {
			replies = append(replies, removed...)
		}
		if err != nil {
			return replies, err
		}
	}
	return replies, b.forgetNotices(ctx, who)
}

type forgetting struct {
	common
	Sessions []string `json:"sessions,omitempty"`
	Entries  []string `json:"entries,omitempty"`
	Stream   string   `json:"stream"`
	// Groups says of each whether it is ordered.
	Groups map[string]bool `json:"groups,omitempty"`
	// The script's part for lanes reads these.
	Group    string `json:"group"`
	Consumer string `json:"consumer"`
}

func (b *Bus) forgetEntries(ctx context.Context, stream string, who Somebody) (eventIDs []string, err error) {
	request := forgetting{Stream: stream, Groups: map[string]bool{}}
	for _, group := range topology.Groups() {
		if group.Stream == stream {
			request.Groups[group.Name] = group.Order == topology.Ordered
		}
	}
	for from := "-"; ; {
		page, err := b.redis.XRangeN(ctx, b.opts.Prefix+stream, from, "+", forgetPage).Result()
		request.common, request.Entries = b.common(), nil
		for _, entry := range page {
			if from = "(" + entry.ID; who.owns(stream, entry) {
				id, _ := entry.Values[fieldID].(string)
				request.Entries, eventIDs = append(request.Entries, entry.ID), append(eventIDs, id)
			}
		}
		if len(request.Entries) > 0 {
			_, err = b.call(ctx, b.scripts.forget, request)
		}
		if err != nil || len(page) < forgetPage {
			return eventIDs, err
		}
	}
}

func (who Somebody) owns(stream string, entry redis.XMessage) bool {
	key, _ := entry.Values[fieldKey].(string)
	payload, _ := entry.Values[fieldPayload].(string)
	for _, session := range who.SessionIDs {
		// What has a turn is its session's alone, whatever it quotes.
		if chat := topology.ChatID(session); strings.Contains(key, chat) || entry.Values[fieldMail] == nil && strings.Contains(payload, `"chatId":"`+chat+`"`) {
			return true
		}
	}
	switch stream {
	case string(topology.Incoming):
		added, _, _ := strings.Cut(entry.ID, "-")
		return number(added) <= who.Until.UnixMilli() &&
			slices.ContainsFunc(who.Senders, func(sender string) bool { return strings.Contains(key+":", ":"+sender+":") })
	case string(topology.Dead):
		var letter event.Dead
		return json.Unmarshal([]byte(payload), &letter) == nil && who.isIn(key+" "+string(letter.Payload))
	case string(topology.WAFlowLogs), string(topology.IGComments), string(topology.IGCommentActivations):
		return who.isIn(payload)
	}
	return false
}

func (who Somebody) isIn(text string) bool {
	return slices.ContainsFunc(who.Mentions, func(mention string) bool { return strings.Contains(text, mention) })
}

// forgetNotices removes mail that waits for a listener. That takes a walk through all keys, which only a customer with Senders is worth.
func (b *Bus) forgetNotices(ctx context.Context, who Somebody) error {
	if len(who.Senders) == 0 {
		return nil
	}
	keys := b.redis.Scan(ctx, 0, "*notice:*", 5000).Iterator()
	for key := range keys.Vals(ctx) {
		if strings.HasPrefix(key, b.opts.Prefix+"notice:") && who.isIn(key+" "+b.redis.Get(ctx, key).Val()) {
			if err := b.redis.Del(ctx, key).Err(); err != nil {
				return err
			}
		}
	}
	return keys.Err()
}
