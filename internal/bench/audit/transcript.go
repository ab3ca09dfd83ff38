package audit

// A transcript follows a conversation as its customer read it.
type transcript struct {
	*check
	// owner has the conversation: Bot, Agent or Desk.
	owner string
	// count is the flow's latest, and latest the highest message answered.
	count, latest int
}

// checkTranscript sees that each message was answered once, in its turn, by whoever had the conversation.
func (k *check) checkTranscript() {
	t := transcript{check: k, owner: Bot}
	k.visits = map[string]int{}
	for _, r := range k.replies {
		t.read(r)
	}
	unanswered := false
	for _, m := range k.messages {
		switch unanswered = m.answeredBy == ""; {
		case !m.accepted:
			k.found(NotAccepted, m.At, "%q was never accepted", m.Text)
		case unanswered:
			k.found(Lost, m.At, "%q was accepted and never answered", m.Text)
		}
	}
	if t.owner != Bot && !unanswered {
		k.found(Lost, k.replies[len(k.replies)-1].at, "the conversation never came back from the %s", t.owner)
	}
}

func (t *transcript) read(r *reply) {
	switch r.First {
	case Bot:
		t.countTurn(r)
		t.answer(r)
	case Agent, Desk:
		t.answer(r)
	case Back:
		if t.countTurn(r); t.owner == Bot {
			t.found(Doubled, r.at, "%q ends a visit, and none was under way", r.text)
		}
		t.owner = Bot
	case Wait:
		if m := t.message(r.Label()); m == nil {
			t.found(Misrouted, r.at, "%q is about nothing that this customer said", r.text)
		} else if m.waited = true; r.Label().N <= t.latest {
			t.found(OutOfOrder, r.at, "%q came after the answer to message %d", r.text, t.latest)
		}
	case Sorry, Offer:
	default:
		t.found(Misrouted, r.at, "nobody was to say %q", r.text)
	}
}

func (t *transcript) countTurn(r *reply) {
	if r.Count != t.count+1 {
		t.found(Miscounted, r.at, "%q follows the flow's turn %d", r.text, t.count)
	}
	t.count = r.Count
}

func (t *transcript) answer(r *reply) {
	for _, label := range r.Answers() {
		m := t.message(label)
		switch {
		case m == nil:
			t.found(Misrouted, r.at, "%q answers nothing that this customer said", r.text)
			continue
		case m.answeredBy != "":
			t.found(Doubled, r.at, "%q was answered again, with %q", m.Text, r.text)
			continue
		case label.N < t.latest:
			t.found(OutOfOrder, r.at, "%q was answered after message %d", m.Text, t.latest)
		}
		m.answeredBy, t.latest = r.First, max(t.latest, label.N)
		if t.owner == Bot && (m.wants == Agent || m.wants == Desk) {
			t.owner = m.wants
			t.visits[m.wants]++
		}
		if r.First != t.owner {
			t.found(Misrouted, r.at, "the %s answered %q while the %s had the conversation", r.First, m.Text, t.owner)
		} else if r.First == Bot && m.wants == Order && !m.waited {
			t.found(Lost, r.at, "the word to wait did not come before %q", r.text)
		}
	}
}
