package metaapi

import (
	"errors"
	"fmt"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/watemplate"
)

// accountField translates the news of an account's templates and forms. It reports whether the field is one of those.
func (t *translation) accountField(wabaID, field string, value []byte, at time.Time) bool {
	var err error
	var output choreo.Output
	channel, refusal := t.signingChannelOf(wabaID)
	switch field {
	case event.TemplateStatus, event.TemplateQuality, event.TemplateCategory:
		output, err = templateNews(event.Template{WabaID: wabaID, Field: field, Value: value, At: at.UTC()})
	case "flows":
		output, err = formHealth(event.WAFlowLog{Kind: event.FormHealth, Channel: channel, Data: value, At: at.UTC()})
	default:
		return false
	}
	switch {
	case err != nil:
		t.keep(value, fmt.Errorf("%s: %w", field, err))
	case refusal != nil:
		t.outputs = append(t.outputs, output.Refused(refusal, t.now))
	default:
		t.outputs = append(t.outputs, output)
	}
	return true
}

// signingChannelOf names a channel of the account for which the signing app may speak.
func (t *translation) signingChannelOf(wabaID string) (string, error) {
	for _, channel := range t.configured {
		if channel.Type == topology.WhatsApp && channel.WabaID == wabaID && channel.SignedBy(t.signer) {
			return channel.Name, nil
		}
	}
	return "", fmt.Errorf("no channel has both the wabaId %q and the appSecret that signed the webhook", wabaID)
}

func templateNews(e event.Template) (choreo.Output, error) {
	var about struct {
		Name     string `json:"message_template_name"`
		Language string `json:"message_template_language"`
	}
	if json.Unmarshal(e.Value, &about) != nil || about.Name == "" || about.Language == "" {
		return choreo.Output{}, errors.New("it names no template and language")
	}
	return choreo.To(topology.Templates, e.WabaID+":"+about.Name+":"+watemplate.Language(about.Language), e), nil
}

func formHealth(e event.WAFlowLog) (choreo.Output, error) {
	var about struct {
		Event  string
		FlowID json.Number `json:"flow_id"`
	}
	if json.Unmarshal(e.Data, &about) != nil || about.Event == "" {
		return choreo.Output{}, errors.New("it names no event")
	}
	e.ID, e.Action, e.FlowID = ids.Derive("form/health", fmt.Sprint(e.At.Unix(), " ", string(e.Data))), about.Event, about.FlowID.String()
	return choreo.To(topology.WAFlowLogs, "form:"+e.FlowID, e), nil
}
