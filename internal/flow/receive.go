package flow

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// heard is what began a turn: what expressions see as input, and how it
// relates to the open question.
type heard struct {
	ID     string `json:"id,omitempty"`
	Type   string `json:"type,omitempty"`
	Text   string `json:"text,omitempty"`
	Choice string `json:"choice,omitempty"`
	// More holds the other fields of input.
	More   Values `json:"more,omitempty"`
	Secret bool   `json:"secret,omitempty"`
	// Picked is the chosen option and Page the page asked for, both from 1.
	Picked int `json:"picked,omitempty"`
	Page   int `json:"page,omitempty"`
	// Stale marks a tap on an older menu.
	Stale bool `json:"stale,omitempty"`
}

// hear sets input. Even if more is refused, the rest is there for an error branch.
func (r *runner) hear(h heard, more Values) error {
	r.Heard, r.inputFields = h, nil
	if len(more) == 0 {
		return nil
	}
	fields, err := canonical(more)
	if err != nil {
		return fmt.Errorf("input: %w", err)
	}
	r.Heard.More, _ = fields.(map[string]any)
	return nil
}

// openInput returns the input that the session is waiting at, or nil.
func (r *runner) openInput() *inputWait {
	if r.state.Waiting != waitingInput {
		return nil
	}
	w, _ := r.top().block.stop.(*inputWait)
	return w
}

func (r *runner) onInput(in Input) error {
	if w := r.openInput(); w != nil {
		r.turn.SensitiveInput = r.top().isSensitive(w.save)
	}
	if at, _ := r.expiresAt(); at != 0 && r.env.Now.UnixMilli() >= at {
		r.noteStep(true)
		r.noteExit("expiry")
		return r.open(in)
	}
	if r.state.handedOff() {
		r.turn.Handoff = cmp.Or(r.state.Handoff, &Handoff{Kind: r.state.Waiting})
		return nil
	}
	r.noteStep(true)
	if err := r.takeMessage(in); err != nil {
		return err
	}
	if r.state.Calling != nil {
		// A host holds messages back during a call, so this one's result was lost.
		return errors.New("a tool call never ended")
	}
	return nil
}

func (r *runner) takeMessage(in Input) error {
	r.noteActivity()
	r.Phase, r.HasMessage = phaseGlobal, true
	h := heard{ID: in.ID, Type: in.Type, Text: strings.ToValidUTF8(in.Text, "\uFFFD")}
	w := r.openInput()
	if w != nil && w.asTyped {
		r.state.Question.matchAsTyped(&h, in.Choice, r)
	} else {
		r.state.Question.match(&h, in.Choice, w == nil || w.takesNumbers(), r)
	}
	r.turn.SensitiveInput = r.turn.SensitiveInput || h.Secret
	h.Secret = r.turn.SensitiveInput
	return r.hear(h, attachments(in))
}

func attachments(in Input) Values {
	if in.Media == nil && in.Location == nil && in.Referral == nil && in.Form == nil {
		return nil
	}
	more := Values{}
	if m := in.Media; m != nil {
		more["media"] = Values{"id": m.ID, "fileId": m.FileID, "kind": in.Type, "mimeType": m.MimeType, "filename": m.Filename}
	}
	if l := in.Location; l != nil {
		more["location"] = Values{"latitude": l.Latitude, "longitude": l.Longitude, "name": l.Name, "address": l.Address}
	}
	if ad := in.Referral; ad != nil {
		more["referral"] = Values{
			"sourceType": ad.SourceType, "sourceId": ad.SourceID, "sourceUrl": ad.SourceURL, "headline": ad.Headline, "clickId": ad.ClickID,
		}
	}
	if in.Form != nil {
		more["form"] = in.Form
	}
	return more
}

// receive acts on the customer's message, once the global actions have run.
func (r *runner) receive() error {
	waiting, w := r.state.Waiting, r.openInput()
	switch q := r.state.Question; {
	case waiting == "":
	case w != nil && !r.HasMessage: // a timeout that counts as an answer
		r.leave()
		return r.save(w.save, "", false)
	case r.Heard.Stale:
		r.Phase = phaseResting
		if _, err := r.remark(nil, "stale"); err != nil || w == nil {
			return err
		}
		return r.askAgain()
	case r.Heard.Page > 0 && q != nil:
		r.Phase, q.Page = phaseResting, r.Heard.Page-1
		return r.askAgain()
	}
	if w == nil || !w.ignoreCommands {
		if obeyed, err := r.obey(); obeyed || err != nil {
			return err
		}
	}
	if w != nil {
		return w.take(r)
	}
	if waiting == "" {
		r.goTo(r.top().block, "")
		return nil
	}
	if delay, ok := r.stoppedAt(r.state.Sleeping).(*waitAction); ok {
		return delay.take(r)
	}
	if event, ok := r.top().block.stop.(*eventWait); ok {
		return event.take(r)
	}
	return errStateMismatch
}
