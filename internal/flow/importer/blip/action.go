package blip

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
)

func (a action) tracks() bool { return a.kind == "trackevent" || a.kind == "trackcontactsjourney" }

func (s *scope) actions(written []action) (all []flow.Action) {
	var pause typing
	for _, a := range written {
		if s.state != nil && (s.state.isDesk() && a.servesDesk() || s.state.isAgent() && a.servesAgent()) {
			continue
		}
		in := *s
		if a.kind != "sendmessage" {
			in.step = cmp.Or(a.title, a.name)
		}
		when := in.conditions(a.conditions)
		if when == never {
			continue
		}
		in.guarded = when != always
		if pause.add(a) {
			continue
		}
		all = append(all, in.guard(when, pause.apply(in.action(a)))...)
	}
	if pause.length > 0 {
		s.remark("A pause with no message after it in the same block was left out.")
	}
	return all
}

// guard tests the conditions once, if one action became several and the first may change their answer.
func (s *scope) guard(when string, actions []flow.Action) []flow.Action {
	if when == always || len(actions) == 0 {
		return actions
	}
	var first []flow.Action
	if len(actions) > 1 && actions[0].Send == nil {
		applies := s.helperVariable("applies", false)
		first, when = []flow.Action{{Set: flow.Values{applies: when}}}, applies
	}
	for i, a := range actions {
		actions[i].When = allOf(when, cmp.Or(a.When, always))
	}
	return append(first, actions...)
}

func (s *scope) action(a action) []flow.Action {
	switch a.kind {
	case "sendmessage":
		return s.message(a.settings.get("type").word(), a.settings.get("content"))
	case "sendrawmessage":
		return s.message(a.settings.get("type").word(), a.settings.get("rawContent"))
	case "setvariable", "deletevariable":
		return s.setVariable(a)
	case "executescript", "executescriptv2":
		return s.script(a)
	case "executetemplate":
		return s.handlebars(a)
	case "processhttp":
		return s.request(a)
	case "sendmessagefromhttp":
		return s.fetchedMessage(a)
	case guessIntent:
		return s.guessIntent()
	case "trackevent":
		return s.trackEvent(a)
	case "mergecontact":
		return s.mergeContact(a)
	case "processcommand", "sendcommand":
		return s.command(a)
	case "redirect":
		return s.redirect(a)
	case "trackcontactsjourney":
		s.Remark("", "", "TrackContactsJourney was left out: the way through the blocks is recorded anyway.")
	case "forwardtoagent", "processanswers", "processcontentassistant", "knowledgebaseconsult":
		s.todo("Make an Agent, and a block that hands over to it.", "%s runs on Blip's AI services, and was left out.", a.name)
	case "executeblipfunction":
		s.todo("Add a script with its code.", "Exports do not hold the functions of Blip's library, so this one was left out.")
	default:
		s.todo("Do without it, or call a Tool that does the same.", "The action %q has no counterpart, and was left out.", a.name)
	}
	return nil
}

func (s *scope) setVariable(a action) []flow.Action {
	name := s.target(a.settings.get("variable"))
	if name == "" {
		if a.settings.get("variable").word() == "" {
			s.remark("The action names no variable, and was left out.")
		}
		return nil
	}
	if seconds := a.settings.get("expiration").number(); seconds > 0 {
		s.todo("Clear it yourself where that matters.", "The variable %s expired after %s, and here it stays.", name, writeDuration(time.Duration(seconds)*time.Second))
	}
	return []flow.Action{s.set(name, s.expression(a.settings.get("value").text()))}
}

func (s *scope) trackEvent(a action) []flow.Action {
	event := flow.RecordEvent{Name: s.template(a.settings.get("category").text()), Properties: flow.Values{}}
	if event.Name == "" {
		s.remark("The event has no category, and was left out.")
		return nil
	}
	extras := a.settings.get("extras")
	for _, name := range s.fields(extras, "extras") {
		if strings.TrimSpace(name) != "" {
			event.Properties[name] = s.expression(extras.get(name).text())
		}
	}
	for _, name := range []string{"action", "label", "value"} {
		if value := a.settings.get(name).text(); value != "" {
			event.Properties[name] = s.expression(value)
		}
	}
	return []flow.Action{{When: s.unlessBlank(a.settings.get("category").text()), RecordEvent: &event}}
}

// unlessBlank guards an action that would fail if a text made only of variables came out blank.
func (s *scope) unlessBlank(texts ...string) string {
	var tests []string
	for _, text := range texts {
		if hasVariables(text) && strings.TrimSpace(referencePattern.ReplaceAllString(text, "")) == "" {
			tests = append(tests, "trim("+s.expression(text)+`) != ""`)
		}
	}
	return strings.Join(slices.Compact(tests), " && ")
}

// typing is the chatstate messages that are still to become the pause of a message.
type typing struct {
	length time.Duration
	shown  bool
}

func (t *typing) add(a action) (isChatState bool) {
	if a.settings.get("type").word() != "application/vnd.lime.chatstate+json" {
		return false
	}
	content := a.content()
	t.length += time.Duration(max(content.get("interval").number(), 0)) * time.Millisecond
	t.shown = t.shown || strings.EqualFold(content.get("state").word(), "composing")
	return true
}

// apply gives the pause to the first message among the actions, or to each of those of which only one is sent.
func (t *typing) apply(actions []flow.Action) []flow.Action {
	pause := *t
	for _, a := range actions {
		if a.Send == nil || pause.length == 0 {
			continue
		}
		*t = typing{}
		if pause.length > flow.MaxPause {
			return append([]flow.Action{{Wait: &flow.Delay{For: writeDuration(pause.length)}}}, actions...)
		}
		if a.Send.Pause, a.Send.Typing = writeDuration(pause.length), pause.shown; a.When == "" {
			break
		}
	}
	return actions
}
