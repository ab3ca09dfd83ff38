package metaapi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

// accountNotice holds what flowai reads of Meta's news of a business account.
type accountNotice struct {
	Event, Decision string
	Phone           string `json:"display_phone_number"`
	Restrictions    []struct {
		Type       string `json:"restriction_type"`
		Expiration json.Number
	} `json:"restriction_info"`
	Violation struct {
		Type string `json:"violation_type"`
	} `json:"violation_info"`
	Ban struct {
		State any `json:"waba_ban_state"` // a word, or a list of one
	} `json:"ban_info"`
	Alert struct {
		Severity    string `json:"alert_severity"`
		Status      string `json:"alert_status"`
		Type        string `json:"alert_type"`
		Description string `json:"alert_description"`
	} `json:"alert_info"`
}

// noticeField turns bad news of an account into an alert, and logs the rest. It reports whether the field is such news.
func (t *translation) noticeField(ctx context.Context, wabaID, field string, value []byte, at time.Time) bool {
	switch field {
	case "account_update", "account_review_update", "account_alerts", "phone_number_quality_update":
	case "phone_number_name_update", "business_capability_update", "account_settings_update", "security",
		"payment_configuration_update", "partner_solutions", "smb_app_state_sync", "automatic_events":
		t.log.Info("a notice from Meta needs no action", telemetry.IDs(ctx), zap.String("waba", wabaID), zap.String("field", field))
		return true
	default:
		return false
	}
	var notice accountNotice
	channel, refusal := t.spokenFor(wabaID)
	if err := errors.Join(refusal, json.Unmarshal(value, &notice)); err != nil {
		t.keep(value, fmt.Errorf("%s: %w", field, err))
		return true
	}
	topic, trouble := notice.read(field)
	if topic == "" {
		t.log.Info("a notice from Meta needs no action", telemetry.IDs(ctx), zap.String("waba", wabaID), zap.String("field", field), zap.String("event", notice.Event))
		return true
	}
	alert := event.Alert{Key: "account/" + wabaID + "/" + topic, Channel: channel, Resolved: trouble == ""}
	if trouble != "" {
		alert.Message = fmt.Sprintf("WhatsApp Business Account %s: %s; see WhatsApp Manager", wabaID, trouble)
	}
	t.notify(alert, at)
	return true
}

// spokenFor checks that the signing app may speak for an account, and names the account's channel if it has just one.
func (t *translation) spokenFor(wabaID string) (string, error) {
	channels := slices.DeleteFunc(slices.Clone(t.configured), func(c *resource.Channel) bool { return c.WabaID != wabaID })
	switch {
	case len(channels) > 0 && !slices.ContainsFunc(channels, func(c *resource.Channel) bool { return c.SignedBy(t.signer) }):
		return "", fmt.Errorf("a webhook for account %q was signed with another account's appSecret", wabaID)
	case len(channels) == 1:
		return channels[0].Name, nil
	}
	return "", nil
}

func (t *translation) notify(alert event.Alert, at time.Time) {
	t.outputs = append(t.outputs, choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: at}))
}

// read names the topic of a notice, or none if it is harmless, and its trouble, or none if that is over.
func (n accountNotice) read(field string) (topic, trouble string) {
	switch field {
	case "account_update":
		return n.readUpdate()
	case "account_review_update":
		return "review", unless(n.Decision == "APPROVED", "it cannot be used, since Meta's review of it is "+n.Decision)
	case "account_alerts":
		if n.Alert.Severity == "CRITICAL" || n.Alert.Severity == "WARNING" {
			return n.Alert.Type, unless(n.Alert.Status == "NONE", n.Alert.Type+": "+strings.TrimSuffix(n.Alert.Description, "."))
		}
	case "phone_number_quality_update":
		if n.Event == "FLAGGED" || n.Event == "UNFLAGGED" {
			return "quality/" + n.Phone, unless(n.Event == "UNFLAGGED", "Meta has flagged the number "+n.Phone+" for low quality")
		}
	}
	return "", ""
}

func (n accountNotice) readUpdate() (topic, trouble string) {
	switch n.Event {
	case "ACCOUNT_RESTRICTION":
		restrictions := make([]string, len(n.Restrictions))
		for i, r := range n.Restrictions {
			restrictions[i] = r.Type
			if until, err := message.ParseTimestamp(r.Expiration); err == nil {
				restrictions[i] += until.Format(" until 2006-01-02 15:04 UTC")
			}
		}
		return "restriction", fmt.Sprintf("Meta has restricted it (%s)", strings.Join(restrictions, ", "))
	case "ACCOUNT_VIOLATION":
		return "violation", fmt.Sprintf("Meta finds that it breaks a policy (%s)", n.Violation.Type)
	case "DISABLED_UPDATE":
		state := strings.Trim(fmt.Sprint(n.Ban.State), "[]")
		if state == "SCHEDULE_FOR_DISABLE" {
			return "ban", "Meta is going to disable it"
		}
		return "ban", unless(state == "REINSTATE", "Meta has disabled it")
	case "ACCOUNT_DELETED":
		return "deleted", "it has been deleted"
	case "ACCOUNT_OFFBOARDED", "PARTNER_REMOVED", "PARTNER_APP_UNINSTALLED":
		return "connection", fmt.Sprintf("an app or a partner has lost access to it (%s)", n.Event)
	case "ACCOUNT_RECONNECTED", "PARTNER_ADDED", "PARTNER_APP_INSTALLED":
		return "connection", ""
	}
	return "", ""
}

func unless(over bool, trouble string) string {
	if over {
		return ""
	}
	return trouble
}
