package webchat

import (
	"cmp"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// linkLifetime outlasts an open tab. Each reading of the history makes new links.
const linkLifetime = 24 * time.Hour

// item is a message as the widget gets it.
type item struct {
	ID string `json:"id"`
	// Seq is absent until the visitor's message has its place.
	Seq       int64           `json:"seq,omitempty"`
	Direction string          `json:"direction"`
	ClientID  string          `json:"clientId,omitempty"`
	Author    string          `json:"author,omitempty"`
	Content   message.Content `json:"content"`
	At        time.Time       `json:"at"`
}

func (g *Gateway) outboundItem(id string, seq int64, author string, content message.Content, at time.Time) item {
	return item{ID: id, Seq: seq, Direction: store.Out, Author: cmp.Or(author, message.AuthorBot), Content: g.presentable(content), At: at.UTC()}
}

// inboundItem has the client's id for its own, so that it has one id before and after it is stored, by which a reply can quote it.
func (g *Gateway) inboundItem(clientID string, seq int64, content message.Content, at time.Time) item {
	return item{ID: clientID, Seq: seq, Direction: store.In, ClientID: clientID, Content: g.presentable(content), At: at.UTC()}
}

// storedItem gives false for a row that is no message to show.
func (g *Gateway) storedItem(row store.Message) (item, bool) {
	if row.Status == message.Failed || !row.RevokedAt.IsZero() {
		return item{}, false
	}
	if row.Direction == store.Out {
		var content message.Content
		if json.Unmarshal([]byte(row.Content), &content) != nil {
			content = message.Content{Text: row.Text}
		}
		return g.outboundItem(row.ID, row.Seq, row.Author, content, row.CreatedAt), true
	}
	if !(message.Inbound{Type: row.Type}).WantsAnswer() {
		return item{}, false
	}
	// A sensitive answer has lost its content, and has a mask for its text.
	content := inboundContent([]byte(row.Content))
	if content.Location == nil {
		content.Text = row.Text
	}
	return g.inboundItem(localID(row.ProviderID), row.Seq, content, row.CreatedAt), true
}

// inboundContent reads a message in WhatsApp's shape. It is empty if that cannot be read.
func inboundContent(raw []byte) message.Content {
	m, _ := message.ParseInbound(raw)
	switch {
	case m.Location != nil:
		return message.Content{Location: m.Location}
	case m.Media != nil:
		return message.Content{Text: m.Text, Media: &message.Media{Kind: m.Type, FileID: m.Media.ID, Filename: m.Media.Filename}}
	}
	return message.Content{Text: m.Text}
}

// presentable puts ids in the widget's terms, and leaves out what is only for the sender.
func (g *Gateway) presentable(content message.Content) message.Content {
	content.ExpiresMS, content.PauseMS, content.Typing = 0, 0, false
	content.Quote = localID(content.Quote)
	if file := content.Media; file != nil && file.FileID != "" {
		content.Media = &message.Media{Kind: file.Kind, Filename: file.Filename, URL: g.Files.Link(file.FileID, linkLifetime)}
	}
	return content
}
