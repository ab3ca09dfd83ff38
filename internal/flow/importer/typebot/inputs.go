package typebot

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// inputOptions has the options of every input that is typed.
type inputOptions struct {
	VariableID, RetryMessageContent     string
	Min, Max, Step, Length, StartsAt    scalar
	Style                               string
	Format, DefaultCountryCode          string
	ButtonType                          string
	HasTime, IsRange, IsMultipleAllowed bool
	IsRequired                          *bool
	Labels                              struct{ Left, Right, Skip string }
	Attachments, AudioClip              struct{ IsEnabled bool }
	AllowedFileTypes                    struct {
		IsEnabled bool
		Types     []string
	}
}

const (
	urlPattern  = `(?i)(https?://)?[\pL\d][\pL\d.-]*\.\pL{2,}(:\d+)?([/?#]\S*)?`
	timePattern = `(?i)([01]?\d|2[0-3])([:h.][0-5]\d|h)? ?([ap]\.?m\.?)?`
)

func answerOf(k kind) value { return value{code: "input.value", kind: k} }

func (c *converter) input() error {
	var o inputOptions
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	wait, answer := &flow.Wait{}, answerOf(text)
	switch c.step.Type {
	case "text input":
		if o.Attachments.IsEnabled || o.AudioClip.IsEnabled {
			c.todo("Files and voice notes sent with the answer are not put in a variable.", "Read them from input.media, if they are needed.")
		}
	case "number input":
		wait.Type, answer = "number", answerOf(number)
		wait.Min, wait.Max = c.bound(wait, o.Min, ">="), c.bound(wait, o.Max, "<=")
		if o.Step != "" {
			c.remark("Its step is not checked, as Typebot checks it only in a browser.")
		}
		if o.Style != "" && o.Style != "decimal" {
			c.todo("The answer is kept as a plain number, with no currency or unit.", "Write those where it is shown.")
		}
	case "email input":
		wait.Type = "email"
	case "phone number input":
		wait.Type = "phone"
		if country := o.DefaultCountryCode; country != "" && !strings.HasSuffix(c.flow.Locale, "-"+country) {
			c.todo("A number with no country code is read as of the flow's locale, "+c.flow.Locale+".", "Ask for the country code, if that is wrong here.")
		}
	case "url input":
		wait.Type, wait.Pattern = "regex", urlPattern
	case "time input":
		wait.Type, wait.Pattern = "regex", timePattern
	case "date input":
		answer = c.date(wait, o)
	case "rating input":
		answer = c.rating(wait, o)
	case "file input":
		answer = c.file(wait, o)
	}
	c.ask(wait, o.RetryMessageContent)
	if c.step.Type == "time input" {
		answer = c.clock(o.Format)
	}
	c.keep(o.VariableID, answer)
	c.heard()
	return nil
}

// bound gives a number's bound, or adds it to what is valid if it is computed.
func (c *converter) bound(wait *flow.Wait, written scalar, operator string) *float64 {
	if limit, ok := written.number(); ok {
		return &limit
	}
	if !isLiteral(string(written)) {
		require(wait, fmt.Sprintf("input.value %s (asNumber(%s) ?? input.value)", operator, c.expression(string(written)).code))
	}
	return nil
}

func require(wait *flow.Wait, condition string) {
	wait.Valid = strings.TrimPrefix(wait.Valid+" && "+condition, " && ")
}

var (
	isoDate     = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	formatToken = regexp.MustCompile(`y+|M+|d+|\pL+|\PL+`)
)

// date gives the answer as Typebot's format writes it.
func (c *converter) date(wait *flow.Wait, o inputOptions) value {
	if o.IsRange || o.HasTime {
		c.todo("A range of dates, or a date with a time, is taken as it is typed, unchecked.", "Ask for each part in a block of its own.")
		return answerOf(text)
	}
	wait.Type = "date"
	for i, limit := range []scalar{o.Min, o.Max} {
		if day := isoDate.FindString(string(limit)); day != "" {
			require(wait, "input.value "+[]string{">= ", "<= "}[i]+importer.Quote(day))
		} else if limit != "" {
			c.todo("A bound on the date that is not written out is not checked.", "Add it to the input's valid.")
		}
	}
	format := cmp.Or(o.Format, "dd/MM/yyyy")
	switch {
	case format == "yyyy-MM-dd":
		return answerOf(text)
	case format == "dd/MM/yyyy" && !strings.HasSuffix(c.flow.Locale, "US") && !strings.HasSuffix(c.flow.Locale, "PH"):
		return call(text, "formatDate", "input.value")
	}
	var parts []value
	for _, token := range formatToken.FindAllString(format, -1) {
		digits := map[string]string{"yyyy": "0:4", "yy": "2:4", "MM": "5:7", "dd": "8:10"}[token]
		switch {
		case digits != "":
			parts = append(parts, value{code: "input.value[" + digits + "]", kind: text, certain: true})
		case strings.ToLower(token) == strings.ToUpper(token):
			parts = append(parts, quoted(token))
		default:
			c.todo("The date's format has no match here, so the date is kept in the locale's short form.", "Choose a style of formatDate.")
			return call(text, "formatDate", "input.value")
		}
	}
	return joined(parts)
}

// clock gives the answer as HH:mm.
func (c *converter) clock(format string) value {
	if format != "" && format != "HH:mm" {
		c.todo("The time is kept as HH:mm, whatever its format was.", "Change the script, if that matters.")
	}
	return c.held(result{script: &flow.Script{With: flow.Values{"typed": "input.value"}, Source: `const [, hour, minute = "00", half] = typed.match(/(\d+)\D?(\d\d)? ?([aApP])?/)
const hours = half ? hour % 12 + (/p/i.test(half) ? 12 : 0) : hour
return String(hours).padStart(2, "0") + ":" + minute`}, value: value{kind: text}})
}

// rating offers buttons if a list on WhatsApp can hold them, and else names the range.
func (c *converter) rating(wait *flow.Wait, o inputOptions) value {
	const mostButtons = 10
	least, given := o.StartsAt.number()
	if !given && o.ButtonType == "Icons" {
		least = 1
	}
	most, given := o.Length.number()
	if !given {
		most = 10
	}
	wait.Type, wait.Min, wait.Max = "number", &least, &most
	ends := func(mark float64, label string) string {
		return strings.TrimSuffix(strconv.Itoa(int(mark))+" = "+c.template(label), " = ")
	}
	scale := "(" + ends(least, o.Labels.Left) + " … " + ends(most, o.Labels.Right) + ")"
	few := most-least < mostButtons
	send := c.prompt(few)
	if !few || o.Labels.Left+o.Labels.Right != "" {
		send.Text = strings.TrimSpace(send.Text + "\n" + scale)
	}
	for mark := int(least); few && mark <= int(most); mark++ {
		send.Buttons = append(send.Buttons, flow.Button{Title: strconv.Itoa(mark)})
	}
	return answerOf(number)
}

func (c *converter) file(wait *flow.Wait, o inputOptions) value {
	wait.Type = "media"
	if o.IsRequired != nil && !*o.IsRequired {
		skip := cmp.Or(c.template(o.Labels.Skip), c.phrase("Skip", "Pular", "Omitir"))
		c.prompt(true).Buttons = []flow.Button{{Title: skip}}
	}
	if o.IsMultipleAllowed {
		c.remark("One file is taken, where Typebot took several.")
	}
	if o.AllowedFileTypes.IsEnabled && len(o.AllowedFileTypes.Types) > 0 {
		c.todo("A file of any type is taken.", "Check input.media.mimeType in the input's valid.")
	}
	if c.known.read[c.names[o.VariableID]] {
		c.todo("The variable gets the id of the stored file, and not a public address.", "See that what reads it can do with an id.")
	}
	return value{code: "input.value?.fileId", kind: text}
}

// payment stops for a person, since going on would treat the customer as having paid.
func (c *converter) payment() error {
	c.prepare()
	c.block.Type = "humanAttendance"
	c.todo("Stripe payments are not supported, so a person gets the conversation here, and the flow goes on when they close it.",
		"Send a payment link or a Pix code, and wait for an outside event.")
	return nil
}
