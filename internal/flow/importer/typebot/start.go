package typebot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

func (c *converter) convertSettings() {
	settings := c.bot.Settings.WhatsApp
	if !settings.IsEnabled {
		return
	}
	if hours, _ := cmp.Or(settings.SessionExpiryTimeout, "4").number(); hours > 0 && hours <= flow.MaxDuration.Hours() {
		c.flow.Expiry = &flow.Expiry{After: fmt.Sprintf("%.0fm", max(1, hours*60))}
	}
	if len(settings.StartCondition.Comparisons) > 0 {
		c.flow.Todo("", "the WhatsApp settings", "The bot started only on certain messages, and the flow starts on any.", "Give the channel an entry rule.")
	}
}

// begin chooses the flow's start, before which variables may have to be set.
func (c *converter) begin(first flow.Values) {
	name, connected := c.start()
	if connected && !c.bot.isCalled {
		name = c.takeFirstMessage(name)
	}
	if len(first) == 0 && connected {
		c.flow.Start = name
		return
	}
	start, block := c.newBlockAt("Start", c.startsAt)
	if c.flow.Start, block.Next = start, name; len(first) > 0 {
		block.Actions = []flow.Action{{Set: first}}
	}
	if !connected {
		c.flow.Todo(start, "the start event", "The start leads nowhere, so the bot says nothing.", "Connect this block to the first one.")
	}
}

// takeFirstMessage is for a bot that waits before it says anything. On WhatsApp,
// Typebot takes the message that started it for the answer.
func (c *converter) takeFirstMessage(start string) string {
	asking := c.flow.Block(start)
	if asking.Input == nil || slices.ContainsFunc(asking.Actions, func(a flow.Action) bool { return a.Send != nil }) {
		return start
	}
	if onWhatsApp := c.bot.Settings.WhatsApp.IsEnabled || c.declared["remoteJid"]; !onWhatsApp || asking.Input.Type != "" {
		c.flow.Todo(start, "the start event", "The bot waits for an answer before it says anything, so the first message gets no reply.", "Add a question here.")
		return start
	}
	name, taking := c.newBlockAt("First message", c.startsAt)
	taking.Note = "Takes the message that opened the session for the answer to " + start + "."
	taking.Actions, taking.LeavingActions = slices.Clone(asking.Actions), slices.Clone(asking.LeavingActions)
	taking.OutputConditions, taking.Next, taking.Split, taking.Jump = slices.Clone(asking.OutputConditions), asking.Next, asking.Split, asking.Jump
	if asking.Entry = true; asking.Input.Save != "" {
		taking.Actions = append(taking.Actions, flow.Action{Set: flow.Values{asking.Input.Save: "input.text"}})
	}
	return name
}
