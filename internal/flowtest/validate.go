package flowtest

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/flowai/flowai/internal/resource"
)

const happenings = "say, tap, media, location, form, advance, event, return and jump"

// validate finds the faults that show without the resources, above all those
// that would let a test pass while it checks nothing.
func (t Test) validate() error {
	var faults []error
	s := t.script.Value
	if s.Name == "" {
		faults = append(faults, t.fault("name: is required"))
	}
	if _, err := time.Parse(time.RFC3339, s.Now); s.Now != "" && err != nil {
		faults = append(faults, t.fault("now: must be a time such as "+defaultNow, "now"))
	}
	switch {
	case s.ChannelType == "":
	case !slices.Contains([]string{resource.ChannelWhatsApp, resource.ChannelInstagram, resource.ChannelWebchat}, s.ChannelType):
		faults = append(faults, t.fault("channelType: must be whatsapp, instagram or webchat", "channelType"))
	case s.Channel != "":
		faults = append(faults, t.fault("channelType: give it or channel, not both", "channelType"))
	}
	if !slices.ContainsFunc(s.Steps, func(s step) bool { return s.Expect != nil }) {
		faults = append(faults, t.fault("steps: no step has an expect, so the test checks nothing", "steps"))
	}
	for i, step := range s.Steps {
		if cause := step.mistake(); cause != "" {
			faults = append(faults, t.fault(cause, "steps", strconv.Itoa(i)))
		}
		for j, answer := range step.Model {
			if cause := answer.mistake(); cause != "" {
				faults = append(faults, t.fault("model: "+cause, "steps", strconv.Itoa(i), "model", strconv.Itoa(j)))
			}
		}
	}
	return errors.Join(faults...)
}

func (s step) mistake() string {
	switch n := s.happenings(); {
	case n > 1:
		return "a step has only one of " + happenings + ": start the next with -"
	case !s.acts() && s.Expect == nil && s.Tools == nil && s.Queues == nil:
		return "a step needs expect, model, tools, queues or one of " + happenings
	case s.Ad != "" && s.Say == nil:
		return "ad goes with say"
	case s.Media != nil && !slices.Contains([]string{"image", "video", "audio", "document", "sticker"}, s.Media.Kind):
		return "media.kind: must be image, video, audio, document or sticker"
	case s.Expect != nil && s.Expect.isEmpty():
		return "expect: checks nothing; to expect silence, write {messages: []}"
	}
	return ""
}

// acts reports whether a step does more than prepare and expect.
func (s step) acts() bool { return s.happenings() > 0 || s.Model != nil }

func (s step) happenings() (n int) {
	for _, given := range []bool{
		s.Say != nil, s.Tap != nil, s.Media != nil, s.Location != nil, s.Form != nil,
		s.Advance != nil, s.Event != nil, s.Return != nil, s.Jump != nil,
	} {
		if given {
			n++
		}
	}
	return n
}

func (e *expectation) isEmpty() bool {
	rest := *e
	rest.Variables, rest.Fields, rest.Collected = nil, nil, nil
	return len(e.Variables)+len(e.Fields)+len(e.Collected) == 0 && reflect.ValueOf(rest).IsZero()
}
