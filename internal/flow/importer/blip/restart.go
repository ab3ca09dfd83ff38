package blip

import (
	"strconv"

	"github.com/flowai/flowai/internal/flow"
)

// enter gives the block at which a state is entered. Blip's bots never end: they go
// back to their root and wait. That wait is a block apart, since a session starts after it.
func (b *bot) enter(st *state) string {
	if st.entry == "" {
		st.entry, _ = b.newBlock("Back to the start", nil)
		st.stop = st.entry
	}
	return st.entry
}

func (b *bot) convertRestart() {
	st := b.root
	if !b.opens(st) {
		return
	}
	if st.entry == "" {
		if len(st.entering) > 0 {
			b.Remark(st.exit, st.title, "Nothing leads back to the first block, so what it does on entering, which Blip never did either, was left out.")
		}
		return
	}
	s, block := b.entering(st, st.entry), b.Block(st.entry)
	block.Actions = s.actions(s.withoutRedirects(st.entering))
	block.Input = &flow.Wait{AsTyped: b.offers || st.onEntering&afterOptions != 0}
	s.setTimeout(block.Input)
	block.Next = b.Start
}

// settleRestart ends the session at the root if it holds nothing that the next one needs.
// Otherwise it jumps, for a session that only went round would never get a newer version.
func (b *bot) settleRestart() {
	if !b.opens(b.root) || b.root.entry == "" {
		return
	}
	block := b.Block(b.root.entry)
	idle := block.Input.Timeout == "" && b.root.onEntering&afterOptions == 0 && len(b.ClosingActions) == 0 && b.arrival == ""
	if block.Next = ""; idle && len(b.spansOf(b.root.entry).waiting.live) == 0 {
		block.Input, block.Note = nil, "The conversation ends here. The next message starts it again."
		return
	}
	block.Note = "Waits for the next message, and starts the latest version of this flow with the variables that it still needs."
	block.Jump = &flow.Transfer{Flow: b.Name, With: b.pass(b, b.spansOf(b.Start).entering.live)}
}

// checkFirstMessage puts the root's validation, if any, before the start.
func (s *scope) checkFirstMessage() {
	st := s.state
	rule := s.validation(st.input.get("validation"))
	if rule.test == always {
		return
	}
	check, checking := s.newBlock(st.title+" (check)", st)
	again, asking := s.newBlock(st.title+" (ask again)", st)
	checking.OutputConditions, checking.Next = []flow.Condition{{When: allOf(s.heard(), not(rule.test)), Next: again}}, st.exit
	if retry := s.entering(st, again).template(st.input.get("validation", "error").text()); retry != "" {
		asking.Actions = []flow.Action{{Send: &flow.Send{Text: retry}}}
	}
	asking.Input, asking.Next = &flow.Wait{}, check
	s.Start = check
}

func (b *bot) convertExpiry(written string) {
	length, known := readTimeSpan(written)
	if seconds, err := strconv.Atoi(written); err == nil {
		length, known = readTimeSpan("0:0:" + strconv.Itoa(seconds))
	}
	if known {
		b.Expiry = &flow.Expiry{After: writeDuration(length)}
		b.Remark("", "Configuration", "When the session expires, its variables go with it. Blip kept them.")
	}
}
