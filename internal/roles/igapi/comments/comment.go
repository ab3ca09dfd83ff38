package comments

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// comment is a webhook's value, and also the Graph API's answer about a comment. Meta may leave out all but its id.
type comment struct {
	ID        metaID `json:"id"`
	CommentID metaID `json:"comment_id"`
	ParentID  metaID `json:"parent_id"`
	Text      string `json:"text"`
	From      struct {
		ID       metaID `json:"id"`
		Username string `json:"username"`
	} `json:"from"`
	Media struct {
		ID          metaID `json:"id"`
		ProductType string `json:"media_product_type"`
		AdID        metaID `json:"ad_id"`
		// OriginalID is the post of which an ad was made.
		OriginalID metaID `json:"original_media_id"`
	} `json:"media"`
	// MediaID is where a mention names its post.
	MediaID metaID `json:"media_id"`

	live bool
}

func parse(e event.IGComment) (c comment, err error) {
	if err := json.Unmarshal(e.Comment, &c); err != nil {
		return c, fmt.Errorf("the comment cannot be read: %w", err)
	}
	c.ID, c.Media.ID = cmp.Or(c.CommentID, c.ID), cmp.Or(c.Media.ID, c.MediaID)
	c.Text, c.From.Username = message.Clean(c.Text), message.Clean(c.From.Username)
	c.live = e.Field == event.FieldLiveComments || c.Media.ProductType == "LIVE"
	// A mention in a caption has no comment.
	if c.ID == "" && (e.Field != event.FieldMentions || c.Media.ID == "") {
		return c, errors.New("the comment has neither id nor comment_id")
	}
	return c, nil
}

// thread is the top-level comment, to which Instagram attaches every reply.
func (c comment) thread() string { return string(cmp.Or(c.ParentID, c.ID)) }

// metaID is an id, quoted or not, that is safe in the path of a call.
type metaID string

var idInJSON = regexp.MustCompile(`^"?([\w-]{0,128})"?$`)

func (id *metaID) UnmarshalJSON(raw []byte) error {
	match := idInJSON.FindSubmatch(raw)
	if match == nil {
		return errors.New("an id is not made of digits and letters")
	}
	if string(raw) != "null" {
		*id = metaID(match[1])
	}
	return nil
}
