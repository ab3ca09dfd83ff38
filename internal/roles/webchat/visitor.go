package webchat

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"
	"unicode"

	"github.com/goccy/go-json"
	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

const (
	maxUserIDBytes = 200
	maxNameLength  = 100
)

// visitor is what a token says.
type visitor struct {
	// ID is CHANNEL/guest/RANDOM or CHANNEL/user/ID. It names the channel, since
	// contacts are shared between channels and two sites may each have a user 1.
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// providerID is the gateway's name for a message, in either direction. What one
// visitor says about an id can thus touch no message of another.
func (v visitor) providerID(id string) string { return v.ID + "/" + id }

// localID undoes providerID.
func localID(providerID string) string { return providerID[strings.LastIndex(providerID, "/")+1:] }

func guestScope(channel *resource.Channel) []string { return []string{"guest", channel.Name} }

// userScope holds the secret, so that to change it ends the tokens that it vouched for.
func userScope(channel *resource.Channel) []string {
	return []string{"user", channel.Name, channel.IdentitySecret.Reveal()}
}

func (g *Gateway) authenticate(channel *resource.Channel, token string) (v visitor, ok bool) {
	ok = g.signer.open(token, &v, guestScope(channel)...) || g.signer.open(token, &v, userScope(channel)...)
	return v, ok
}

// user is somebody who is logged in to the site.
type user struct {
	ID   userID `json:"id"`
	Name string `json:"name"`
	Hash string `json:"hash"`
}

// userID is text, or a number as it was written.
type userID string

func (id *userID) UnmarshalJSON(raw []byte) error {
	if strings.Trim(string(raw), "0123456789") == "" {
		*id = userID(raw)
		return nil
	}
	return json.Unmarshal(raw, (*string)(id))
}

// newVisitor stores nothing: a chat begins with its first message.
func (g *Gateway) newVisitor(c echo.Context, channel *resource.Channel) error {
	if err := g.spend(c, g.limits.tokens, visitor{}, 1); err != nil {
		return err
	}
	var body struct {
		User *user `json:"user"`
	}
	if err := readJSON(c, &body); err != nil {
		return err
	}
	v, scope := visitor{ID: channel.Name + "/guest/" + strings.ToLower(rand.Text())}, guestScope(channel)
	if u := body.User; u != nil {
		if err := u.check(channel.IdentitySecret); err != nil {
			return err
		}
		v, scope = visitor{ID: channel.Name + "/user/" + string(u.ID), Name: shorten(u.Name, maxNameLength)}, userScope(channel)
	}
	return c.JSON(http.StatusOK, map[string]string{"token": g.signer.seal(v, scope...)})
}

func (u *user) check(secret resource.Secret) error {
	// Ids that are stored alike would share a chat.
	id := string(u.ID)
	if id == "" || len(id) > maxUserIDBytes || strings.ContainsFunc(id, func(r rune) bool { return unicode.IsControl(r) || r == unicode.ReplacementChar }) {
		return badRequest("user.id must be text of 1 to %d bytes", maxUserIDBytes)
	}
	if secret.IsZero() {
		return echo.NewHTTPError(http.StatusForbidden, "this web chat has no identitySecret, so a site cannot vouch for a user")
	}
	mac := hmac.New(sha256.New, []byte(secret.Reveal()))
	mac.Write([]byte(id))
	if hash, err := hex.DecodeString(u.Hash); err != nil || !hmac.Equal(hash, mac.Sum(nil)) {
		return echo.NewHTTPError(http.StatusForbidden, "user.hash is not the HMAC-SHA256 of user.id under the channel's identitySecret, in hex")
	}
	return nil
}

// shorten makes a label of at most so many characters.
func shorten(text string, length int) string {
	runes := []rune(strings.Join(strings.Fields(message.Clean(text)), " "))
	return string(runes[:min(len(runes), length)])
}
