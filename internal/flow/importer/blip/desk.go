package blip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/flow/importer"
)

const (
	// deskStatus is how the desk block of version 3.0.0 learns whether a ticket was opened.
	deskStatus  = "desk_forwardToDeskState_status"
	defaultTeam = "Default"
)

func (a action) forwardsToDesk() bool {
	return a.kind == "forwardtodesk" || a.kind == "forwardmessagetodesk"
}

// servesDesk is true of the actions that the editor itself puts in a desk block.
func (a action) servesDesk() bool {
	variable := a.settings.get("variable").word() + a.settings.get("outputVariable").word()
	return a.forwardsToDesk() || a.kind == "leavingfromdesk" || a.kind == "createticket" || strings.HasPrefix(variable, "helpDesk")
}

// deskCheck is an output that is taken in place of opening a ticket.
type deskCheck struct{ test, to string }

func (st *state) deskChecks() (checks []deskCheck) {
	for _, o := range st.outputs {
		for _, written := range o.conditions {
			c := readCondition(written)
			if c.variable != deskStatus || c.comparison != "equals" || o.to == "" {
				continue
			}
			if c.holds("OutOfAttendanceHour") {
				checks = slices.Insert(checks, 0, deskCheck{"!queueOpen(%s)", o.to})
			}
			if c.holds("NoAgentAvailable") {
				checks = append(checks, deskCheck{"len(queueOnline(%s)) == 0", o.to})
			}
		}
	}
	return checks
}

func (s *scope) checkDesk(block *flow.Block) {
	for _, check := range s.state.deskChecks() {
		block.OutputConditions = append(block.OutputConditions, flow.Condition{When: fmt.Sprintf(check.test, bare(code(s.queue()))), Next: s.destination(check.to)})
	}
}

// queue guesses at the rules of Blip's desk, which are not in the export: they mostly go by a field of the contact.
func (s *scope) queue() importer.Part {
	p, choice := s.project, lookup{}
	if len(s.state.deskChecks()) > 0 {
		choice.otherwise = p.job.Queue(defaultTeam)
	}
	if p.teamField != "" {
		choice.key = "plain(jsonText(" + fieldExpression(p.teamField) + "))"
		for _, team := range p.teams {
			choice.rows = append(choice.rows, [2]string{answer.Plain(team), p.job.Queue(team)})
		}
	}
	return choice.value()
}

func (s *scope) handOver(block *flow.Block) {
	queue := s.queue()
	queue.Expression = bare(queue.Expression)
	block.Type, block.Queue = flow.HandoffHuman, importer.Template(queue)
	const problem = "Exports do not hold the rules by which Blip's desk chose a team"
	switch {
	case queue.Expression != "":
		s.todo("Check the queue, and give the queues their members.", problem+", so the queue is the one that the contact's field %s names, if any.", s.project.teamField)
	case queue.Text != "":
		s.todo("Give that queue its members and hours, or choose another.", problem+", so the queue is %s.", queue.Text)
	default:
		s.remark(problem + ", so the ticket is everybody's to take.")
	}
}

// command answers the two commands that ask who is online in the shape of Blip's answer, for the scripts that read it.
func (s *scope) command(a action) []flow.Action {
	uri, _, _ := strings.Cut(a.settings.get("uri").word(), "?")
	result := `'{"status":"failure"}'`
	var actions []flow.Action
	if item := map[string]string{
		"/attendants":          `map(queueOnline(%[2]s), {{fullName: #, status: "Online", teams: [%[1]s]}})`,
		"/teams/agents-online": `{name: %s, agentsOnline: len(queueOnline(%s))}`,
	}[strings.TrimRight(uri, "/")]; item != "" && strings.EqualFold(a.settings.get("method").word(), "get") {
		online := s.helperVariable("online", nil)
		actions = append(actions, flow.Action{Set: flow.Values{online: s.whoIsOnline(item)}})
		result = fmt.Sprintf(`jsonText({resource: {items: %s, total: len(%[1]s)}, status: "success"})`, online)
	} else {
		s.todo("Do without it, or call a Tool that does the same.",
			"The command %s %s is for Blip's own services, so it is not sent, and counts as failed.", a.settings.get("method").word(), uri)
	}
	if name := s.target(a.settings.get("variable")); name != "" {
		return append(actions, s.set(name, result))
	}
	return nil
}

func (s *scope) whoIsOnline(item string) string {
	const maxTeams = 25 // with more, the expression would pass its limit
	teams := distinct(append([]string{defaultTeam}, s.project.teams...), strings.TrimSpace)
	var items, queues []string
	for _, team := range teams[:min(len(teams), maxTeams)] {
		queues = append(queues, s.project.job.Queue(team))
		items = append(items, fmt.Sprintf(item, importer.Quote(team), importer.Quote(queues[len(queues)-1])))
	}
	s.todo("Give those queues their members, and add any other here.", "Who is online is asked of the queues %s.", strings.Join(queues, ", "))
	return "flatten([" + strings.Join(items, ", ") + "])"
}
