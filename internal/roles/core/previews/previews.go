// Package previews shows a flow's message as each type of channel would get it.
package previews

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

// Register adds the route.
func Register(api rest.API) {
	rest.Handle(api, rest.Route{
		ID: "previewFlowMessage", Method: http.MethodPost, Path: "/flows/messages/preview",
		Summary: "Show a message as each type of channel would get it", Unaudited: true, MaxBody: 2 * flow.MaxMessageBytes,
	}, preview)
}

// MessagePreview has a message once for each type of channel.
type MessagePreview struct {
	WhatsApp  FittedMessage `json:"whatsapp"`
	Instagram FittedMessage `json:"instagram"`
	Webchat   FittedMessage `json:"webchat"`
}

// FittedMessage is what one type of channel makes of a message.
type FittedMessage struct {
	Messages []message.Content `json:"messages" doc:"In the order in which they arrive."`
	Limits   []string          `json:"limits" doc:"What the channel cannot show as it was written."`
}

type request struct {
	Body struct {
		Send   json.RawMessage `json:"send" doc:"A flow's send action, finished or not. Its expressions are shown by name, and not run."`
		Locale string          `json:"locale,omitempty" maxLength:"35" doc:"The flow's, for built-in texts."`
	}
}

func preview(_ context.Context, r *request) (MessagePreview, error) {
	var send flow.Send
	if err := json.Unmarshal(r.Body.Send, &send); err != nil {
		return MessagePreview{}, huma.Error422UnprocessableEntity("send is not a flow's message: " + err.Error())
	}
	content, err := flow.Sketch(send, r.Body.Locale)
	if err != nil {
		return MessagePreview{}, huma.Error422UnprocessableEntity(err.Error())
	}
	fit := func(channelType string) FittedMessage {
		return FittedMessage{
			Messages: append([]message.Content{}, message.Fit(content, channelType)...),
			Limits:   append([]string{}, message.Limits(content, channelType)...),
		}
	}
	return MessagePreview{WhatsApp: fit("whatsapp"), Instagram: fit("instagram"), Webchat: fit("webchat")}, nil
}
