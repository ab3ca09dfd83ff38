package blip

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
)

// What .NET's decimal.TryParse takes, and the shapes of Blip's formats of dates.
const (
	numberPattern = `[+-]?(\d[\d,]*\.?\d*|\.\d+)`
	dayAndMonth   = `((0[1-9]|[12]\d|3[01])[/-](0[1-9]|1[0-2])|(0[1-9]|1[0-2])[/-](0[1-9]|[12]\d|3[01]))`
	datePattern   = dayAndMonth + `([/-]\d{4}|-\d\d)?|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)?`
)

// rule is a validation as an expression and, where it can be, as the type of an input.
type rule struct{ test, kind, pattern string }

func (s *scope) validation(written node) rule {
	whole := func(pattern string) rule {
		return rule{"trim(input.text) matches " + quotePattern("^(?:"+pattern+")$"), "regex", pattern}
	}
	// Our own number and date would change what was typed, and lose a postcode's leading zero.
	switch name, kind := written.get("rule").word(), written.get("type").word(); strings.ToLower(name) {
	case "":
	case "text":
		return rule{test: s.inputType().test(func(t string) bool { return t == plainText }), kind: "text"}
	case "number":
		return whole(numberPattern)
	case "date":
		return whole(datePattern)
	case "regex":
		pattern := written.get("regex").text()
		r := rule{test: s.matches("input.text", pattern, always)}
		if inner, anchored := unanchor(pattern); anchored {
			r.kind, r.pattern = "regex", inner
		}
		return r
	case "type":
		r := rule{test: s.inputType().test(func(t string) bool { return t == kind })}
		if r.kind = map[string]string{plainText: "text", mediaLink: "media", location: "location"}[kind]; r.test != never {
			return r
		}
		s.todo("Give the input a type.", "The answer had to be of type %q, which has no counterpart, so any is taken.", kind)
	default:
		s.todo("Give the input a type.", "The validation %q is unknown, so any answer is taken.", name)
	}
	return rule{test: always}
}

func (s *scope) ask(block *flow.Block) {
	st := s.state
	s = s.leaving(st, s.block) // what follows runs after the global actions
	w := &flow.Wait{AsTyped: s.offers || st.onEntering&afterOptions != 0}
	block.Input = w
	if r := s.validation(st.input.get("validation")); r.test != always {
		if w.Type, w.Pattern = r.kind, r.pattern; r.kind == "" {
			w.Valid = r.test
		}
		w.Retry = s.template(st.input.get("validation", "error").text())
	}
	switch name := s.target(st.input.get("variable")); {
	case name == "" || st.resumes:
	case s.keepsDocument(name):
		block.LeavingActions = s.keepAnswer()
	default:
		if w.Save = s.write(name); s.project.tested[name] && w.Type == "" && w.Valid == "" {
			// A file or a place has no text, and in Blip still counts as an answer.
			block.LeavingActions = []flow.Action{{When: w.Save + ` == ""`, Set: flow.Values{w.Save: "jsonText(input.media ?? input.location)"}}}
		}
	}
	if s.setTimeout(w); w.ContinueOnTimeout {
		if w.OnTimeout = s.afterTimeout(); w.OnTimeout != "" {
			w.ContinueOnTimeout = false
		}
	}
}

// keepsDocument reports whether the answer may be a file or a place, which Blip keeps as JSON.
func (s *scope) keepsDocument(variable string) bool {
	validation := s.state.input.get("validation")
	return s.project.documents[variable] || strings.EqualFold(validation.get("rule").word(), "type") && validation.get("type").word() != plainText
}

func (s *scope) keepAnswer() []flow.Action {
	name := s.target(s.state.input.get("variable"))
	if name == "" {
		return nil
	}
	answer := s.content()
	if s.keepsDocument(name) {
		answer = s.document()
	}
	return []flow.Action{s.set(name, bare(code(answer)))}
}

func (s *scope) setTimeout(w *flow.Wait) {
	written := s.state.input.get("expiration").word()
	if length, known := readTimeSpan(written); known {
		w.Timeout, w.ContinueOnTimeout = writeDuration(length), true
	} else if strings.Trim(written, "0:.") != "" {
		s.todo("Give the input a timeout.", "The inactivity time %q could not be read.", written)
	}
}

// afterTimeout gives the block that an empty answer leads to, if it always does and does nothing else.
func (s *scope) afterTimeout() string {
	st, silent := s.state, *s
	silent.timedOut = true
	if st.exit != st.stop || st.ends || st.input.get("variable").word() != "" || s.redirected ||
		len(st.changed)+len(s.globals.entering)+len(s.globals.changed) > 0 {
		return ""
	}
	for _, a := range st.leaving {
		if a.redirects() || silent.conditions(a.conditions) != never {
			return ""
		}
	}
	for _, o := range st.outputs {
		if test := silent.conditions(o.conditions); test == always && s.byID[o.to] != nil {
			return s.enter(s.byID[o.to])
		} else if test != never {
			break
		}
	}
	return ""
}

var timeSpan = regexp.MustCompile(`^(?:(\d{1,3})\.)?(\d{1,4}):(\d{1,6})(?::(\d{1,8})(?:\.\d+)?)?$`)

// readTimeSpan reads the editor's h:m, and .NET's d.hh:mm:ss.
func readTimeSpan(text string) (length time.Duration, known bool) {
	match := timeSpan.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		count, _ := strconv.Atoi(match[i+1])
		length += time.Duration(count) * unit
	}
	return min(length, flow.MaxDuration), length > 0
}

// writeDuration writes 8h where Go would write 8h0m0s.
func writeDuration(length time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(length.String())
}
