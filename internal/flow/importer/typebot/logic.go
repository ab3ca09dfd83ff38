package typebot

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/flowai/flowai/internal/flow"
)

// branch converts a Condition.
func (c *converter) branch() error {
	var items []struct {
		Content        condition
		OutgoingEdgeID string
	}
	if err := decode(c.step.Items, &items); err != nil {
		return err
	}
	c.hold()
	for n, i := range items {
		var next string
		switch {
		case i.OutgoingEdgeID != "":
			next = c.follow(i.OutgoingEdgeID)
		case len(i.Content.Comparisons) == 0:
			continue
		default:
			next = c.following()
			c.todo(fmt.Sprintf("Its condition %d has no arrow, so the bot goes on as if none held.", n+1), "Lead it to an empty block, if the bot is to end there.")
		}
		for _, part := range i.Content.alternatives() {
			c.exit(c.condition(part), next)
		}
	}
	return nil
}

// split converts an AB test.
func (c *converter) split() error {
	var o struct{ APercent scalar }
	var items []struct{ Path, OutgoingEdgeID string }
	if err := cmp.Or(decode(c.step.Options, &o), decode(c.step.Items, &items)); err != nil {
		return err
	}
	if len(items) > 1 && items[0].Path == "b" {
		items[0], items[1] = items[1], items[0]
	}
	percent, given := o.APercent.number()
	if !given {
		percent = 50
	}
	a := int(math.Round(max(0, min(percent, 100))))
	c.hold()
	for i, weight := range []int{a, 100 - a} {
		var next string
		if i < len(items) && items[i].OutgoingEdgeID != "" {
			next = c.follow(items[i].OutgoingEdgeID)
		} else {
			next = c.following()
		}
		c.block.Split = append(c.block.Split, flow.Share{Weight: weight, Next: c.orEnd(next)})
	}
	c.close()
	return nil
}

func (c *converter) wait() error {
	var o struct{ SecondsToWaitFor scalar }
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	if source := string(o.SecondsToWaitFor); !isLiteral(source) {
		seconds := "int(asNumber(" + c.expression(source).code + ") ?? 0)"
		c.act(flow.Action{When: seconds + " > 0", Wait: &flow.Delay{Until: "addTime(now, string(" + seconds + `) + "s")`}})
		return nil
	}
	seconds, ok := o.SecondsToWaitFor.number()
	if !ok && o.SecondsToWaitFor != "" {
		c.remark("Its time is not a number, so there is no wait, as in Typebot.")
	}
	if length := time.Duration(min(seconds, flow.MaxDuration.Seconds())*1000) * time.Millisecond; ok && length > 0 {
		c.open()
		if c.pause += length; c.pause > flow.MaxPause {
			c.settlePause()
		}
	}
	return nil
}
