package flow

import (
	"cmp"
	"maps"
	"time"
)

// The names that expressions have besides variables.
const (
	inputName   = "input"
	contactName = "contact"
	channelName = "channel"
	nowName     = "now"
	errorName   = "error"
	// These two are only in the expressions that go over such a thing.
	itemName   = "item"
	resultName = "result"

	// hidden starts the names that no author can write.
	hidden     = " "
	runnerName = hidden + "runner"
)

func isBuiltIn(name string) bool {
	switch name {
	case inputName, contactName, channelName, nowName, errorName, runnerName:
		return true
	}
	return false
}

// scope is what expressions are evaluated in.
type scope struct {
	names map[string]any // those read so far
	local binding
	// inputFields is made from Heard when first read.
	inputFields map[string]any
	// sawSecret is set by reading a sensitive value, and cleared by whoever wants to know.
	sawSecret bool
}

// bring puts in scope what an expression reads. Bringing no more keeps the
// cost of a turn apart from the number of variables declared.
func (r *runner) bring(e *expression) error {
	if r.names == nil {
		r.names = map[string]any{}
	}
	for _, name := range e.reads {
		var value any
		secret := false
		switch name {
		case e.local:
			value, secret = r.local.value, r.local.secret
		case inputName:
			value, secret = r.input(), r.Heard.Secret
		case contactName:
			var err error
			if value, err = r.contact(e.profile); err != nil {
				return err
			}
		case channelName:
			value = map[string]any{"name": r.env.Channel.Name, "type": r.env.Channel.Type}
		case nowName:
			value = r.now().Format(time.RFC3339)
		case errorName:
			value = map[string]any{"message": "", "block": "", "status": 0}
			if r.Error != nil {
				value, secret = map[string]any(r.Error.Fields), r.Error.Secret
			}
		case runnerName:
			value = r
		default:
			value, secret = r.top().value(name), r.top().isSecret(name)
		}
		r.names[name] = value
		r.sawSecret = r.sawSecret || secret
	}
	return nil
}

func (r *runner) now() time.Time { return r.env.Now.In(r.top().flow.zone) }

func (r *runner) input() map[string]any {
	if r.inputFields == nil {
		r.inputFields = map[string]any{"type": r.Heard.Type, "text": r.Heard.Text, "choice": r.Heard.Choice, "value": r.Heard.Text}
		maps.Copy(r.inputFields, r.Heard.More)
	}
	return r.inputFields
}

func (r *runner) contact(withProfile bool) (map[string]any, error) {
	c := r.env.Contact
	fields := map[string]any{"id": c.ID, "name": cmp.Or(r.turn.Profile.Name, c.Name), "phone": c.Phone}
	if withProfile {
		if err := r.loadProfile(); err != nil {
			return nil, err
		}
		r.turn.ReadProfile = true
		fields["fields"], fields["tags"] = map[string]any(r.profile.Fields), r.profile.Tags
	}
	return fields, nil
}
