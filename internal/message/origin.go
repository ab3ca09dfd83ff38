package message

import "strings"

// Origin says what made a reply that no person wrote: a kind and, after a colon, an id.
type Origin string

// The kinds of [Origin]. A campaign's message and a notice need none, as their own ids tell.
const (
	// FromFlow and FromAgent go with the id of the turn.
	FromFlow  = "flow"
	FromAgent = "agent"
	// FromWish goes with the id of the opt-out, or way back in, that the reply confirms.
	FromWish = "wish"
	// FromComment goes with Meta's id of the comment, and FromCampaignTest with the campaign's.
	FromComment      = "comment"
	FromCampaignTest = "campaignTest"
	// FromQueue goes with no id: the message names its queue.
	FromQueue = "queue"
)

// OriginOf joins a kind and an id.
func OriginOf(kind, id string) Origin { return Origin(kind + ":" + id) }

// Parts undoes [OriginOf].
func (o Origin) Parts() (kind, id string) {
	kind, id, _ = strings.Cut(string(o), ":")
	return kind, id
}
