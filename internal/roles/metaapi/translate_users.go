package metaapi

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/message"
)

// Meta tells of a customer's new user id and of their marketing choice in
// fields of their own. Both become system messages, to take their place in the chat.

type systemNotice struct {
	Type   string `json:"type"`
	Body   string `json:"body"`
	UserID string `json:"user_id,omitempty"`
	Value  string `json:"value,omitempty"`
}

func (in inbox) userIDUpdate(item []byte) (choreo.Output, error) {
	var update struct {
		WaID      string `json:"wa_id"`
		Detail    string
		Timestamp json.Number
		UserID    struct{ Previous, Current string } `json:"user_id"`
	}
	if err := json.Unmarshal(item, &update); err != nil {
		return choreo.Output{}, fmt.Errorf("unreadable user id update: %w", err)
	}
	id := update.UserID
	if id.Previous == "" || id.Current == "" || !usableUserID(id.Current) {
		return choreo.Output{}, errors.New("the user id update lacks a usable previous or current id")
	}
	return in.system(message.Address{Phone: update.WaID, UserID: id.Previous}, update.Timestamp,
		systemNotice{Type: "user_changed_user_id", UserID: id.Current, Body: cmp.Or(update.Detail, "The customer's user id has changed")})
}

func (in inbox) preference(item []byte) (choreo.Output, error) {
	var choice struct {
		WaID                    string `json:"wa_id"`
		UserID                  string `json:"user_id"`
		Detail, Category, Value string
		Timestamp               json.Number
	}
	switch err := json.Unmarshal(item, &choice); {
	case err != nil:
		return choreo.Output{}, fmt.Errorf("unreadable preference: %w", err)
	case choice.Category != "marketing_messages" || choice.Value != "stop" && choice.Value != "resume" && choice.Value != "signup":
		return choreo.Output{}, fmt.Errorf("unknown preference %q for %q", choice.Value, choice.Category)
	}
	return in.system(message.Address{Phone: choice.WaID, UserID: choice.UserID}, choice.Timestamp,
		systemNotice{Type: "marketing_preference", Value: choice.Value, Body: cmp.Or(choice.Detail, "Marketing messages: "+choice.Value)})
}

// system makes a message whose id derives from its meaning, so that a repeated webhook is a duplicate.
func (in inbox) system(customer message.Address, stamp json.Number, notice systemNotice) (choreo.Output, error) {
	at, err := message.ParseTimestamp(stamp)
	if err != nil {
		return choreo.Output{}, err
	}
	e := in.incoming(customer, nil)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %d", cmp.Or(e.From.UserID, e.From.Phone), notice.Type, notice.UserID, notice.Value, at.Unix()))
	e.Message, err = json.Marshal(map[string]any{"id": fmt.Sprintf("system.%x", sum[:16]), "timestamp": stamp.String(), "type": "system", "system": notice})
	if err != nil {
		return choreo.Output{}, err
	}
	return queue(e)
}
