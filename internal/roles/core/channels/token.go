package channels

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

// ExpiryNotice is how long before a token expires people are told.
const ExpiryNotice = 7 * 24 * time.Hour

// Token is what Meta says of a channel's.
type Token struct {
	Refused bool
	// ExpiresAt is zero for one that never does.
	ExpiresAt time.Time
}

// ExpiresSoon reports whether a person should replace the token now.
func (t Token) ExpiresSoon(now time.Time) bool {
	return !t.ExpiresAt.IsZero() && t.ExpiresAt.Sub(now) < ExpiryNotice
}

// HasFixedToken reports whether a channel has a token that only a person can renew. flowai refreshes those of Instagram Login.
func HasFixedToken(c *resource.Channel) bool {
	return c.Type == resource.ChannelWhatsApp || c.Type == resource.ChannelInstagram && c.PageID != ""
}

// Token asks Meta about a fixed token. After an error, nothing is known for or against it.
func (read Reader) Token(ctx context.Context, c *resource.Channel) (Token, error) {
	var answer struct {
		Data struct {
			Valid     *bool `json:"is_valid"`
			ExpiresAt int64 `json:"expires_at"`
		}
	}
	// The token must go in the URL, which no error of the Graph client holds.
	err := read(ctx, c, "debug_token?input_token="+url.QueryEscape(c.AccessToken.Reveal()), &answer)
	switch {
	case refusesToken(err):
		return Token{Refused: true}, nil
	case err != nil:
		return Token{}, err
	case answer.Data.Valid == nil:
		return Token{}, errors.New("the answer from Meta does not describe a token")
	}
	token := Token{Refused: !*answer.Data.Valid}
	if answer.Data.ExpiresAt > 0 {
		token.ExpiresAt = time.Unix(answer.Data.ExpiresAt, 0).UTC()
	}
	return token, nil
}

func refusesToken(err error) bool {
	const unauthenticated, badSession, badToken = 0, 102, 190
	refusal, is := errors.AsType[*meta.Refusal](err)
	return is && slices.Contains([]int{unauthenticated, badSession, badToken}, refusal.Code)
}
