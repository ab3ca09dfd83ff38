package igapi

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta/gateway"
)

// An echo bears no id of ours, so a send in doubt awaits one by what the two
// have in common: the account, the customer, and a likeness of the content.
// Instagram rehosts files and rewrites templates, so those are only alike in kind.
const (
	likeText     = "text:"
	likeFile     = "file"
	likeTemplate = "template"
)

func signalName(account, customer, likeness string) string {
	return "echo:" + digest(account, customer, likeness)
}

func likenessOfContent(c message.Content) string {
	switch {
	case c.Link != nil, len(c.Cards) > 0:
		return likeTemplate
	case c.Media != nil:
		return likeFile
	}
	return likenessOfText(c.Text)
}

func likenessOfEcho(m *inboundMessage) string {
	switch {
	case m.isTemplate():
		return likeTemplate
	case len(m.Attachments) > 0:
		return likeFile
	}
	return likenessOfText(m.Text)
}

func likenessOfText(text string) string { return likeText + strings.Join(strings.Fields(text), " ") }

// signalEcho lets an echo settle the send that awaits it, if there is one.
func (g *Gateway) signalEcho(output choreo.Output, in event.Incoming, echo *inboundMessage, at time.Time) choreo.Output {
	name := signalName(in.Account, in.From.UserID, likenessOfEcho(echo))
	// Only the first signal counts, so one that is known to be another send's must not take the place.
	// The latest send may need its own even if it was answered: its process can lose it before the commit.
	latest, _ := g.latest.get(name)
	if id, answered := g.answered.get(echo.MID); answered && id != latest {
		return output
	}
	return output.Signalling(topology.OutgoingIG, gateway.SendGroup, name, strconv.FormatInt(at.UnixMilli(), 10)+" "+echo.MID)
}

// Word implements [gateway.Provider]. An echo that Meta dates before the first
// try is that of an earlier message with the same content.
func (g *Gateway) Word(d gateway.Delivery, tries gateway.Tries) string {
	stamp, mid, _ := strings.Cut(d.Signal, " ")
	sentMS, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || tries.Made == 0 || sentMS < tries.BegunMS {
		return ""
	}
	return mid
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
