package sandbox

import "github.com/rivo/uniseg"

type sentReaction struct {
	MessageID string `json:"message_id"`
	// An empty Emoji takes a reaction back.
	Emoji *string `json:"emoji"`
}

func (r sentReaction) read(message *Message) *refusal {
	if r.MessageID == "" || r.Emoji == nil {
		return refuse(codeMissingParameter, "reaction.message_id and reaction.emoji are required")
	}
	message.Quote, message.Text = r.MessageID, *r.Emoji
	const shortestEmoji = len("☺")
	if message.Text != "" && (uniseg.GraphemeClusterCount(message.Text) != 1 || len(message.Text) < shortestEmoji) {
		return refuse(codeInvalidValue, "reaction.emoji must be one emoji")
	}
	return nil
}
