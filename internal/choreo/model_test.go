package choreo

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// A model is what one conversation must be like, if all were done by one thread without faults.
type model struct {
	// published is what the orchestrator has yet to commit.
	published []string
	box       []modelMail
	timers    map[string]*modelTimer
	mode      topology.Mode
	epoch     int
	// state is every mail that took effect, with the mode that handled it.
	state string
	// progress has a mark for each checkpoint of the mail that has the turn.
	progress string
	replies  []modelReply
	sent     int
}

type modelMail struct {
	label string
	// mode is empty for a customer's message, which goes by the conversation's.
	mode    topology.Mode
	handoff bool
	timer   string
}

type modelTimer struct {
	at    time.Time
	label string
	fired bool
}

type modelReply struct {
	text  string
	byBot bool
	epoch int
}

// handler is the mode whose handler must get the first mail.
func (m *model) handler() topology.Mode { return cmp.Or(m.box[0].mode, m.mode) }

func (m *model) reply(text string) {
	m.replies = append(m.replies, modelReply{text: text, byBot: m.mode != topology.ModeHuman, epoch: m.epoch})
}

func (m *model) consume() modelMail {
	mail := m.box[0]
	m.box, m.progress = m.box[1:], ""
	delete(m.timers, mail.timer)
	return mail
}

func (m *model) handTo(mode topology.Mode, label string) {
	m.mode, m.box = mode, slices.Insert(m.box, 0, modelMail{label: label, mode: mode, handoff: true})
}

func (m *model) takeOver(label string) {
	if len(m.box) > 0 && m.box[0].handoff {
		m.box = m.box[1:]
	}
	m.epoch, m.progress = m.epoch+1, ""
	m.handTo(topology.ModeHuman, label)
}

func (m *model) cancel(name string) {
	delete(m.timers, name)
	m.box = slices.DeleteFunc(m.box, func(mail modelMail) bool { return mail.timer == name })
}

func (m *model) fire(now time.Time) {
	names := slices.Sorted(maps.Keys(m.timers))
	slices.SortStableFunc(names, func(a, b string) int { return m.timers[a].at.Compare(m.timers[b].at) })
	for _, name := range names {
		if timer := m.timers[name]; !timer.fired && !timer.at.After(now) {
			timer.fired = true
			m.box = append(m.box, modelMail{label: timer.label, mode: topology.ModeFlow, timer: name})
		}
	}
}
