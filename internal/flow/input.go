package flow

import (
	"cmp"
	"fmt"
	"maps"
	"time"
)

// Wait makes a block wait for the customer's next message.
type Wait struct {
	Type              string   `json:"type,omitempty" jsonschema:"enum=text,enum=number,enum=date,enum=email,enum=phone,enum=cpf,enum=cnpj,enum=cep,enum=regex,enum=choice,enum=media,enum=location,enum=form" jsonschema_description:"What is a valid answer. By default, anything."`
	Save              string   `json:"save,omitempty" jsonschema_description:"The variable that gets the answer."`
	Pattern           string   `json:"pattern,omitempty" jsonschema_description:"For regex: what the whole answer must match."`
	Min               *float64 `json:"min,omitempty" jsonschema_description:"The least number, or the shortest text."`
	Max               *float64 `json:"max,omitempty" jsonschema_description:"The greatest number, or the longest text."`
	Retry             string   `json:"retry,omitempty" jsonschema_description:"Sent after an invalid answer."`
	Attempts          int      `json:"attempts,omitempty" jsonschema:"minimum=0" jsonschema_description:"How many invalid answers lead to onInvalid. By default, 3."`
	OnInvalid         string   `json:"onInvalid,omitempty" jsonschema_description:"The block to enter after the last attempt."`
	Timeout           string   `json:"timeout,omitempty" jsonschema_description:"How long to wait, such as 5m."`
	OnTimeout         string   `json:"onTimeout,omitempty" jsonschema_description:"The block to enter after that. Without it the session ends."`
	Valid             string   `json:"valid,omitempty" jsonschema_description:"An expression that must be true of the answer."`
	AsTyped           bool     `json:"asTyped,omitempty" jsonschema_description:"Take a tap as if its id had been typed, and what is typed for no option."`
	ContinueOnTimeout bool     `json:"continueOnTimeout,omitempty" jsonschema_description:"In place of onTimeout: take the timeout for an empty answer."`
	IgnoreCommands    bool     `json:"ignoreCommands,omitempty" jsonschema_description:"Take even a command's keyword as the answer."`
}

const defaultAttempts = 3

type inputWait struct {
	validation
	save                       string
	retry                      template
	attempts                   int
	timeout                    time.Duration
	onInvalid, onTimeout       *block
	ignoreCommands             bool
	valid                      *expression // nil takes whatever the type does
	asTyped, continueOnTimeout bool
}

func (c *compiler) input(at path, w Wait) *inputWait {
	switch {
	case w.Attempts < 0:
		c.reportf(at.field("attempts"), "attempts is at least 1")
	case w.Attempts > 0 && w.OnInvalid == "":
		c.reportf(at.field("attempts"), "attempts needs onInvalid, the block to enter after the last one")
	}
	if w.OnTimeout != "" && w.Timeout == "" {
		c.reportf(at.field("onTimeout"), "onTimeout needs timeout")
	}
	if w.ContinueOnTimeout && (w.Timeout == "" || w.OnTimeout != "") {
		c.reportf(at.field("continueOnTimeout"), "continueOnTimeout needs timeout, and takes the place of onTimeout")
	}
	if w.AsTyped && w.Type == "choice" {
		c.reportf(at.field("asTyped"), "with asTyped no option is chosen, so the type cannot be choice")
	}
	var valid *expression
	if w.Valid != "" {
		valid = c.condition(at.field("valid"), w.Valid)
	} else if w.Type == "" && (w.Retry != "" || w.OnInvalid != "") {
		c.reportf(at, "retry and onInvalid need a type, without which any answer is valid")
	}
	return &inputWait{
		validation:     c.validation(at, w),
		save:           c.save(at, w.Save),
		retry:          c.optionalTemplate(at.field("retry"), w.Retry),
		attempts:       cmp.Or(w.Attempts, defaultAttempts),
		onInvalid:      c.branch(at.field("onInvalid"), w.OnInvalid),
		timeout:        c.duration(at.field("timeout"), w.Timeout),
		onTimeout:      c.branch(at.field("onTimeout"), w.OnTimeout),
		ignoreCommands: w.IgnoreCommands,
		valid:          valid, asTyped: w.AsTyped, continueOnTimeout: w.ContinueOnTimeout,
	}
}

func (w *inputWait) begin(r *runner) error {
	var deadline int64
	if w.timeout > 0 {
		deadline = r.after(w.timeout)
	}
	r.wait(waitingInput, deadline)
	return nil
}

func (w *inputWait) take(r *runner) error {
	value, valid := w.read(r)
	if w.asTyped && w.kind == "" {
		value = r.Heard.Text
	}
	if !valid {
		return w.refuse(r)
	}
	if text, ok := value.(string); !ok || text != r.Heard.Text {
		more := Values{"value": value}
		maps.Copy(more, r.Heard.More)
		if err := r.hear(r.Heard, more); err != nil {
			return err
		}
	}
	if w.valid != nil {
		if valid, err := w.valid.isTrue(r); err != nil {
			return fmt.Errorf("valid: %w", err)
		} else if !valid {
			return w.refuse(r)
		}
	}
	r.leave()
	return r.save(w.save, value, r.Heard.Secret)
}

func (w *inputWait) refuse(r *runner) error {
	q := r.question()
	if q.Attempts++; w.onInvalid != nil && q.Attempts >= w.attempts {
		r.goTo(w.onInvalid, "invalid")
		return nil
	}
	r.Phase = phaseResting
	own, err := r.remark(w.retry, "retry")
	if err != nil || own && len(q.Options) == 0 {
		return err
	}
	return r.askAgain()
}
