package webchat

import (
	"context"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-json"
	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	maxChoiceBytes = 1024
	maxPlaceLength = 300
	// courtesyTimeout bounds an event that nothing depends on.
	courtesyTimeout = time.Second
)

var validID = regexp.MustCompile(`^[A-Za-z0-9_-]{8,64}$`)

// draft is a message as the widget posts it.
type draft struct {
	ClientID string            `json:"clientId"`
	Text     string            `json:"text"`
	Choice   string            `json:"choice"`
	FileID   string            `json:"fileId"`
	Location *message.Location `json:"location"`
}

// receive answers 202 only once the message is in Redis. The orchestrator catches one that comes again.
func (g *Gateway) receive(c echo.Context, channel *resource.Channel, v visitor) error {
	if err := g.spend(c, g.limits.messages, v, 1); err != nil {
		return err
	}
	var d draft
	if err := readJSON(c, &d); err != nil {
		return err
	}
	if err := d.check(); err != nil {
		return err
	}
	kind, part, err := g.translate(d, v)
	if err != nil {
		return err
	}
	now := g.Now().UTC()
	raw, err := json.Marshal(map[string]any{
		"id": v.providerID(d.ClientID), "from_user_id": v.ID, "timestamp": strconv.FormatInt(now.Unix(), 10), "type": kind, kind: part,
	})
	if err != nil {
		return err
	}
	incoming := event.Incoming{ChannelType: topology.Webchat, Account: channel.Account(), From: message.Address{UserID: v.ID}, Name: v.Name, Message: raw}
	if err := g.publish(c, choreo.To(topology.Incoming, incoming.Account+":"+v.ID, incoming)); err != nil {
		return err
	}

	// The visitor's other tabs would otherwise learn of it only with the reply.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.Request().Context()), courtesyTimeout)
	defer cancel()
	if err := g.tell(ctx, v, eventMessage, g.inboundItem(d.ClientID, 0, inboundContent(raw), now)); err != nil {
		g.Log.Info("a visitor's other tabs were not told of a message", telemetry.IDs(ctx), zap.Error(err))
	}
	return c.JSON(http.StatusAccepted, map[string]string{"clientId": d.ClientID})
}

func (d draft) check() error {
	place := d.Location
	switch {
	case !validID.MatchString(d.ClientID):
		return badRequest("clientId must be 8 to 64 letters, digits, _ or -")
	case utf8.RuneCountInString(d.Text) > maxTextLength:
		return tooLarge("the text is over %d characters", maxTextLength)
	case len(d.Choice) > maxChoiceBytes:
		return tooLarge("the choice is over %d bytes", maxChoiceBytes)
	case strings.TrimSpace(d.Text) == "" && d.FileID == "" && place == nil:
		return badRequest("the message needs text, a fileId or a location")
	case d.Choice != "" && d.FileID != "":
		return badRequest("a choice cannot go with a file")
	case place != nil && d.Text+d.Choice+d.FileID != "":
		return badRequest("a location must go alone")
	case place != nil && (math.Abs(place.Latitude) > 90 || math.Abs(place.Longitude) > 180):
		return badRequest("the latitude must be within ±90, and the longitude within ±180")
	}
	return nil
}

// translate gives the message's type, and the part that WhatsApp has under that name.
func (g *Gateway) translate(d draft, v visitor) (kind string, part any, err error) {
	text := message.Clean(d.Text)
	switch {
	case d.Location != nil:
		place := *d.Location
		place.Name, place.Address = shorten(place.Name, maxPlaceLength), shorten(place.Address, maxPlaceLength)
		return "location", place, nil
	case d.FileID != "":
		var file attachment
		if !g.signer.open(d.FileID, &file, fileScope(v)...) {
			return "", nil, badRequest("the fileId is not that of a file which this visitor uploaded")
		}
		file.Caption = text
		return file.kind(), file, nil
	case d.Choice != "":
		return "interactive", map[string]any{"type": "button_reply", "button_reply": message.Button{ID: message.Clean(d.Choice), Title: text}}, nil
	}
	return "text", map[string]string{"body": text}, nil
}

// receipt needs no look at the message, which may not be stored yet: its provider id binds it to the visitor.
func (g *Gateway) receipt(c echo.Context, channel *resource.Channel, v visitor) error {
	var r struct {
		Status message.Status `json:"status"`
		ID     string         `json:"id"`
	}
	switch err := readJSON(c, &r); {
	case err != nil:
		return err
	case r.Status != message.Delivered && r.Status != message.Read:
		return badRequest("status must be delivered or read")
	case !validID.MatchString(r.ID):
		return badRequest("id must be that of a message")
	}
	status := event.Status{Channel: channel.Name, ProviderID: v.providerID(r.ID), Status: r.Status, At: g.Now().UTC()}
	if err := g.publish(c, choreo.To(topology.Status, status.ProviderID, status)); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
