package blip

import (
	"regexp"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

// The types of Blip's messages.
const (
	plainText = "text/plain"
	mediaLink = "application/vnd.lime.media-link+json"
	location  = "application/vnd.lime.location+json"
	ticket    = "application/vnd.iris.ticket+json"
)

// readsDocument finds the scripts that take a message for a file or a place.
var readsDocument = regexp.MustCompile(`\b(?:uri|latitude|longitude)\b|media-link|["'](?:image|audio|video)\b`)

// silent tests whether a timeout began the turn, which Blip tells by its empty input.
func (s *scope) silent() string { return s.timeoutIs(true) }

func (s *scope) heard() string { return s.timeoutIs(false) }

func (s *scope) timeoutIs(wanted bool) string {
	if s.timedOut || s.reach&afterTimeout == 0 {
		return truth(s.timedOut == wanted)
	}
	test := among("input.type", []string{"timeout"}, wanted)
	switch {
	case s.reach&afterRedirect == 0:
		return test
	case wanted:
		return allOf(test, s.read(redirectedInput)+` == ""`)
	}
	return anyOf(test, s.read(redirectedInput)+` != ""`)
}

// content is input.content for a message of text, or a closed ticket.
func (s *scope) content() importer.Part {
	closed := "jsonText({status: " + bare(code(ticketStatus().value())) + ", tags: input.tags})"
	switch {
	case s.ticketClosed:
		return computed(closed)
	case s.reach&afterTicket != 0:
		return s.unlessRedirected(`(input.type == "returned" ? ` + closed + " : input.text)")
	}
	return s.unlessRedirected("input.text")
}

// document is input.content for a message of any type.
func (s *scope) document() importer.Part {
	if !s.timedOut {
		s.noteFiles()
	}
	return s.unlessRedirected(`(input.media != nil ? jsonText({type: input.media.mimeType, uri: input.media.fileId, title: input.media.filename, text: input.text}) : ` +
		`input.location != nil ? jsonText(input.location) : input.text)`)
}

func (s *scope) noteFiles() {
	s.Remark("", "", "A file that a customer sends has no public address here: where Blip gave its uri, the flow has the id of the stored file.")
}

func (s *scope) unlessRedirected(expression string) importer.Part {
	switch {
	case s.timedOut:
		return importer.Part{}
	case s.reach&afterRedirect == 0:
		return computed(expression)
	}
	message := s.read(redirectedInput)
	return computed("(" + message + ` != "" ? ` + message + " : " + expression + ")")
}

func (s *scope) inputType() lookup {
	if s.ticketClosed {
		return lookup{otherwise: ticket}
	}
	return lookup{"input.type", [][2]string{
		{"image", mediaLink}, {"video", mediaLink}, {"audio", mediaLink}, {"document", mediaLink}, {"sticker", mediaLink},
		{"location", location}, {"contacts", "application/vnd.lime.contact+json"}, {"returned", ticket},
	}, plainText}
}

func ticketStatus() lookup {
	return lookup{"input.outcome", [][2]string{{"left", "ClosedClient"}, {"idle", "ClosedClientInactivity"}}, "ClosedAttendant"}
}

func (s *scope) lookupOf(written string) (l lookup, is bool) {
	switch strings.ToLower(written) {
	case "input.type", "input.message@type":
		return s.inputType(), true
	case "input.content@status":
		return ticketStatus(), s.ticketClosed
	case "contact.source":
		return lookup{"channel.type", [][2]string{{"whatsapp", "WhatsApp"}, {"instagram", "Instagram"}}, "0mn.io"}, true
	}
	return l, false
}

func (s *scope) inputValue(n *name) (value importer.Part, known bool) {
	lower := strings.ToLower(n.name)
	switch first, rest, _ := strings.Cut(lower, "."); {
	case lower == "content":
		return s.contentPart(n), true
	case lower == "length":
		return computed("string(len(" + bare(code(s.content())) + "))"), true
	case lower == "message":
		return s.messagePart(n), true
	case first == "message":
		n.property = rest
		return s.messagePart(n), true
	case lower == "intent.name":
		return s.intentValue(), true
	case first == "entity" && strings.HasSuffix(rest, ".value"):
		variable := s.helperVariable(strings.TrimSuffix(lower, ".value"), "")
		s.todo("Set it before this block, from a condition, a tool or an agent.",
			"Blip's trained model is not in the export, so nothing is recognised: the variable %s stands for {{input.%s}}, and is empty.", variable, n.name)
		return computed(variable), true
	}
	return value, false
}

func (s *scope) contentPart(n *name) importer.Part {
	property := n.property
	n.property = ""
	switch property {
	case "", "replied.value": // Blip wraps a tap, and an answer to a quoted message, in a reply
		return s.content()
	case "type", "uri", "title", "text":
		if property == "uri" {
			s.noteFiles()
		}
		ofFile := map[string]string{"type": "input.media.mimeType", "uri": "input.media.fileId", "title": "input.media.filename", "text": "input.text"}[property]
		return computed("(input.media != nil ? " + ofFile + " : jsonText(" + bare(code(s.content())) + ", " + importer.Quote(property) + "))")
	case "latitude", "longitude":
		return computed("jsonText(input.location?." + property + ")")
	}
	if n.property = property; s.reach&afterTicket != 0 && property != "status" && !strings.HasPrefix(property, "tags") {
		s.todo("Put a value of your own in its place.", "A closed ticket tells only its status and tags, so its %s is empty.", property)
	}
	return s.content()
}

func (s *scope) messagePart(n *name) importer.Part {
	property := n.property
	n.property = ""
	switch strings.ToLower(property) {
	case "id":
		return computed("uuid()") // bots use it only to label what they track
	case "from", "fromidentity":
		return computed(identity)
	case "to", "toidentity":
		return importer.Part{Text: s.Name + "@msging.net"}
	case "content":
		return s.content()
	case "metadata.#wa.interactive.button.id", "metadata.#wa.interactive.list.id":
		return computed("input.choice")
	}
	n.property = property
	s.Remark("", "", "Of {{input.message}}, there are its id, from, type and content, and in its metadata the id of a tapped option and the answers of a WhatsApp Flow.")
	content := "input.media != nil ? {type: input.media.mimeType, uri: input.media.fileId} : input.location ?? " + code(s.content())
	return computed(`jsonText({metadata: {"#wa.interactive.button.id": input.choice, "#wa.interactive.list.id": input.choice, ` +
		`"#wa.interactive.nfm_reply.json_response": jsonText(input.form)}, id: uuid(), from: ` + identity +
		", type: " + code(s.inputType().value()) + ", content: " + content + "})")
}
