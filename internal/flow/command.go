package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow/answer"
)

// Command is something that the customer can say in any block.
type Command struct {
	Keywords []string `json:"keywords,omitempty" jsonschema_description:"The whole message must be one of these, whatever the case and accents."`
	When     string   `json:"when,omitempty" jsonschema:"oneof_type=string;boolean" jsonschema_description:"An expression that must be true."`
	Next     string   `json:"next" jsonschema_description:"The block to enter."`
}

type command struct {
	keywords []string // folded
	when     *expression
	next     *block
}

func (c *compiler) commands(at path, written []Command) []command {
	var all []command
	for i, d := range written {
		at := at.index(i)
		next := command{keywords: c.keywords(at.field("keywords"), d.Keywords), next: c.target(at.field("next"), d.Next)}
		if d.When != "" {
			next.when = c.condition(at.field("when"), d.When)
		} else if len(d.Keywords) == 0 {
			c.reportf(at, "a command needs keywords or when")
		}
		all = append(all, next)
	}
	return all
}

func (c *compiler) keywords(at path, written []string) []string {
	folded := make([]string, len(written))
	for i, keyword := range written {
		if folded[i] = foldKeyword(keyword); folded[i] == "" {
			c.reportf(at.index(i), "a keyword cannot be blank")
		}
	}
	return folded
}

// foldKeyword spares one that is all punctuation, such as # or ?.
func foldKeyword(text string) string {
	return cmp.Or(answer.Fold(text), strings.TrimSpace(text))
}

// obey takes the first command that applies, from the innermost flow outwards.
func (r *runner) obey() (obeyed bool, err error) {
	whole, said := r.stack, ""
	for depth := len(whole); depth > 0; depth-- {
		r.stack = whole[:depth] // a condition reads the variables of its own flow
		for i, c := range r.top().flow.commands {
			if said == "" && r.Heard.Picked == 0 {
				said = foldKeyword(r.Heard.Text)
			}
			applies := len(c.keywords) == 0 || slices.Contains(c.keywords, said)
			if applies && c.when != nil {
				if applies, err = c.when.isTrue(r); err != nil {
					return false, fmt.Errorf("command %d: %w", i+1, err)
				}
			}
			if applies {
				r.goTo(c.next, "command "+strconv.Itoa(i+1))
				return true, nil
			}
		}
	}
	r.stack = whole
	return false, nil
}
