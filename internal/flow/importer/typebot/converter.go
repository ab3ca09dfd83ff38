package typebot

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

// converter makes the flow of one bot.
type converter struct {
	job    *importer.Job
	bot    *bot
	flow   *importer.Flow
	others map[*bot]*converter
	models map[string]*modelTool // by address; all the bots share them
	// known is from the last pass, and seen is for the next.
	known, seen *facts

	names    map[string]string // of Typebot's variables, by id
	declared map[string]bool   // the same names
	ours     map[string]string
	// unnamed has the variables of answers that had none, by their keys in Typebot's results.
	unnamed   map[string]string
	unnamedAt map[spot]string
	selfCalls []selfCall
	// spent counts the steps, and the placeholders, comparisons and arguments made of them.
	spent int

	graph
	events
	builder
}

func newConverter(job *importer.Job, b *bot, others map[*bot]*converter, models map[string]*modelTool) *converter {
	c := &converter{
		job: job, bot: b, flow: job.NewFlow(b.file, cmp.Or(strings.TrimSpace(b.Name), b.file.Stem())), others: others, models: models,
		known: b.kin.known, seen: b.kin.seen,
		names: map[string]string{}, declared: map[string]bool{}, ours: map[string]string{}, unnamed: map[string]string{}, unnamedAt: map[spot]string{},
	}
	c.flow.Locale = b.locale
	c.declare()
	if c.known.answers {
		c.nameAnswers()
	}
	c.survey()
	return c
}

func (c *converter) convert() {
	c.convertEvents()
	for g, group := range c.bot.Groups {
		if c.isOnlyStart(g) {
			continue
		}
		c.enter(c.entry(spot{g, 0}))
		c.computed = 0
		for i, s := range group.Blocks {
			if !c.afford(1) {
				return
			}
			c.at, c.step = spot{g, i}, s
			if name := c.entries[c.at]; name != "" && i > 0 {
				c.enter(name)
			}
			if err := c.convertStep(); err != nil {
				c.leaveOut(unreadable(err), "Make it again here.")
			}
			c.followEdge()
			c.fileFindings()
		}
		c.close()
	}
	c.settleSelfCalls()
	c.convertSettings()
	c.begin(c.settleVariables())
	c.layOut()
}

func (c *converter) convertStep() error {
	if c.step.isTooLarge() {
		c.leaveOut(fmt.Sprintf("The block takes more than %d KiB, and was left out.", maxStepBytes>>10), "Make it again here, in smaller parts.")
		return nil
	}
	switch c.step.Type {
	case "start":
		return nil
	case "text":
		return c.textBubble()
	case "image", "video", "audio", "embed":
		return c.mediaBubble()
	case "text input", "number input", "email input", "url input", "date input", "time input", "phone number input", "rating input", "file input":
		return c.input()
	case "choice input", "picture choice input":
		return c.choice()
	case "cards":
		return c.cards()
	case "payment input":
		return c.payment()
	case "Condition":
		return c.branch()
	case "Set variable":
		return c.setVariable()
	case "Code":
		return c.code()
	case "Webhook", "Zapier", "Make.com", "Pabbly":
		return c.request()
	case "webhook":
		return c.listen()
	case "Jump":
		return c.jump()
	case "Return":
		c.goBack()
		return nil
	case "Typebot link":
		return c.link()
	case "Wait":
		return c.wait()
	case "AB test":
		return c.split()
	case "Redirect":
		return c.redirect()
	}
	if p, known := providerOf(c.step.Type); known {
		return c.askModel(p)
	}
	c.unsupported()
	return nil
}

func (c *converter) unsupported() {
	advice := "If the service has an HTTP API, call it here with a Tool."
	switch c.step.Type {
	case "Chatwoot":
		advice = "To hand the conversation to a person, put a handoff here."
	case "Google Analytics", "Pixel", "posthog", "segment":
		advice = "To count it in reports, record an event here."
	}
	c.leaveOut(fmt.Sprintf("The %s block is not supported, and was left out.", importer.Shorten(cmp.Or(c.step.Type, "untyped"), 60)), advice)
}

// decode reads a part of a step, which may be missing.
func decode(part json.RawMessage, into any) error {
	if len(part) == 0 {
		return nil
	}
	return json.Unmarshal(part, into)
}

func unreadable(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("The block was left out, as %s cannot be a JSON %s.", cmp.Or(wrong.Field, "a part of it"), wrong.Value)
	}
	return "The block was left out, as it cannot be read."
}

// mostSpent is more than a file of resources could hold.
const mostSpent = 300_000

// afford stops the work early on a bot whose flow would be refused for its size.
func (c *converter) afford(count int) bool {
	c.spent += count
	return c.spent <= mostSpent
}
