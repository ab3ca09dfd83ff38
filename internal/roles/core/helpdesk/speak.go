package helpdesk

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	// positionInterval keeps a customer who writes much from being told their place as often.
	positionInterval     = time.Minute
	defaultSurveyTimeout = 10 * time.Minute
	topMark              = 5
	markPrefix           = "rating:"
)

// compose fits content to a ticket's channel.
func (s *shift) compose(t *store.Ticket, content message.Content) (pieces []event.Outgoing) {
	chat := s.tx.Chat(t.ChatID)
	for _, piece := range message.Fit(content, chat.ChannelType) {
		pieces = append(pieces, event.Outgoing{
			ChatID: chat.ID, Channel: chat.Channel, To: chat.Known().Address, Content: piece,
			CreatedAt: s.now, LastInboundAt: chat.LastInboundAt, TicketID: t.ID, Queue: t.Queue, Origin: message.FromQueue,
		})
	}
	return pieces
}

// pieceID is a message's own id for its first piece.
func pieceID(id string, piece int) string {
	if piece == 0 {
		return id
	}
	return ids.Derive(id, strconv.Itoa(piece))
}

func (s *shift) send(t *store.Ticket, id string, pieces []event.Outgoing) {
	for i := range pieces {
		s.enqueue(t, store.Errand{ID: pieceID(id, i), Reply: &pieces[i]})
	}
}

// say sends one of the queue's own messages, unless it is empty.
func (s *shift) say(t *store.Ticket, text string) {
	if text != "" {
		s.send(t, ids.New(s.now), s.compose(t, message.Content{Text: text}))
	}
}

// welcome speaks to a customer who has joined a line, and whom nobody could take at once.
func (s *shift) welcome(t *store.Ticket) {
	if t == nil || t.Status != store.TicketWaiting {
		return
	}
	if queue := s.queue(t.Queue); s.isOpen(queue, s.now) {
		s.tellPosition(t)
	} else {
		s.say(t, queue.Messages.Closed)
	}
}

func (s *shift) tellPosition(t *store.Ticket) {
	queue := s.queue(t.Queue)
	if queue.Messages.Position == "" || !s.isOpen(queue, s.now) {
		return
	}
	if position := s.tx.Position(t); position != t.ToldPosition || s.now.Sub(t.ToldAt) >= positionInterval {
		t.ToldPosition, t.ToldAt = position, s.now
		s.tx.Save(t)
		s.say(t, strings.ReplaceAll(queue.Messages.Position, "{position}", strconv.Itoa(position)))
	}
}

func wantsToLeave(queue *resource.Queue, text string) bool {
	for _, keyword := range queue.LeaveKeywords {
		if answer.Fold(keyword) == answer.Fold(text) {
			return true
		}
	}
	return false
}

// resolve is a person's closing of a ticket. A customer who was served is asked for a mark first, if they can be written to.
func (s *shift) resolve(t *store.Ticket, reason string, tags []string) {
	survey := s.queue(t.Queue).Survey
	if survey == nil || t.FirstResponseAt.IsZero() || !windowOpen(s.tx.Chat(t.ChatID), message.AuthorBot, s.now) {
		s.close(t, reason, tags)
		return
	}
	t.SurveyUntil = s.now.Add(cmp.Or(survey.Timeout.Duration(), defaultSurveyTimeout))
	s.end(t, "", reason, tags)
	question := message.Content{Text: survey.Question, ListLabel: "1 - 5"}
	for mark := 1; mark <= topMark; mark++ {
		question.Buttons = append(question.Buttons, message.Button{ID: markPrefix + strconv.Itoa(mark), Title: strconv.Itoa(mark) + " " + strings.Repeat("★", mark)})
	}
	s.send(t, ids.New(s.now), s.compose(t, question))
}

// markIn reads a tapped or typed mark. It is 0 if the message is none.
func markIn(input *event.Input) int {
	text, tapped := strings.CutPrefix(input.Choice, markPrefix)
	if !tapped {
		text = strings.Trim(input.Text, " \n.!★⭐")
	}
	if mark, err := strconv.Atoi(text); err == nil && mark >= 1 && mark <= topMark {
		return mark
	}
	return 0
}

func windowOpen(chat store.Chat, author string, now time.Time) bool {
	window := message.WindowFor(chat.ChannelType, author)
	return window == 0 || now.Sub(chat.LastInboundAt) < window
}
