package igapi

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/store"
)

func (f *fixture) prepare(out event.Outgoing) (gateway.Call, error) {
	out.To.UserID = "5"
	return f.Prepare(f.t.Context(), f.channel, gateway.Delivery{ID: "d1", Event: out}, &gateway.Tries{})
}

// deliver returns what Ana gets, or why she gets nothing.
func (f *fixture) deliver(out event.Outgoing) (instagram.Message, error) {
	call, err := f.prepare(out)
	if err == nil {
		_, err = call.Make(f.t.Context())
	}
	if err != nil {
		return instagram.Message{}, err
	}
	received := f.ana.Received()
	return received[len(received)-1], nil
}

func TestOnlyAPersonRepliesAfterADayAndNobodyAfterAWeek(t *testing.T) {
	for _, c := range []struct {
		author string
		hours  time.Duration
		want   string
	}{
		{"", 23, "tag <nil>"},
		{message.AuthorHuman, 23, "tag <nil>"},
		{message.AuthorHuman, 25, "tag HUMAN_AGENT<nil>"},
		{message.AuthorBot, 25, "tag not sent: more than 24 hours"},
		{message.AuthorHuman, 7*24 + 1, "tag not sent: more than 7 days"},
	} {
		f, wrote := newFixture(t), time.Now().Add(-c.hours*time.Hour)
		f.wrote(wrote)
		m, err := f.deliver(event.Outgoing{Author: c.author, LastInboundAt: wrote, Content: message.Content{Text: "Hello"}})
		if got := fmt.Sprintf("tag %s%v", m.Tag, err); !strings.HasPrefix(got, c.want) || err != nil && f.meta.Calls() > 0 {
			t.Errorf("%q after %d hours: %s, in %d calls", c.author, c.hours, got, f.meta.Calls())
		}
	}
}

func TestAReactionFindsItsMessageAndIsNeverInDoubt(t *testing.T) {
	f, now := newFixture(t), time.Now()
	f.wrote(now)
	out := event.Outgoing{LastInboundAt: now, Content: message.Content{Reaction: "👍", Quote: "m1#2"}}
	if m, err := f.deliver(out); err != nil || m.Text != "👍" || m.ReactsTo != "m1" {
		t.Fatalf("got %+v, %v", m, err)
	}
	f.meta.OnSend(func(instagram.Message) instagram.Fault { return instagram.Fault{Drop: true} })
	if _, err := f.deliver(out); !errors.Is(err, meta.ErrUnreachable) || errors.Is(err, meta.ErrInDoubt) {
		t.Errorf("a lost answer gave %v", err)
	}
}

func TestEachKindOfSendHasItsOwnRate(t *testing.T) {
	f, now := newFixture(t), time.Now()
	for want, out := range map[string]event.Outgoing{
		"17 80":                {LastInboundAt: now, Content: message.Content{Media: &message.Media{Kind: "image", URL: "u"}}},
		"17/audio-video 10":    {LastInboundAt: now, Content: message.Content{Media: &message.Media{Kind: "video", URL: "u"}}},
		"17/private-replies 1": {CommentID: "71", Content: message.Content{Text: "needs no window"}},
	} {
		if call, err := f.prepare(out); err != nil || fmt.Sprintf("%s %v", call.Gate.Name, call.Gate.PerSecond) != want {
			t.Errorf("want %s, got %v, %v", want, call.Gate, err)
		}
	}
}

func TestACommentThatIsAnsweredAlreadyCountsAsDone(t *testing.T) {
	f := newFixture(t)
	f.wrote(time.Now())
	f.meta.OnSend(func(instagram.Message) instagram.Fault { return instagram.Fault{Code: 10900} })
	request := object{"recipient": object{"id": "5"}, "message": object{"text": "Hello"}}
	if id, err := f.send(t.Context(), f.channel, gateway.Delivery{ID: "d1", Event: event.Outgoing{CommentID: "71"}}, request); id != "answered:d1" || err != nil {
		t.Errorf("got %q, %v", id, err)
	}
}

type oneFile store.File

func (o oneFile) Describe(_ context.Context, id string) (store.File, error) {
	if id != o.ID {
		return store.File{}, store.ErrNotFound
	}
	return store.File(o), nil
}

func (o oneFile) Link(id string, _ time.Duration) string { return "/media/" + id + "?signed" }

func TestAStoredFileGoesByLinkOrFailsWithTheReason(t *testing.T) {
	f, now := newFixture(t), time.Now()
	f.wrote(now)
	send := func(kind string, file oneFile) (instagram.Message, error) {
		f.Files = file
		return f.deliver(event.Outgoing{LastInboundAt: now, Content: message.Content{Media: &message.Media{Kind: kind, FileID: "f"}}})
	}
	pdf := oneFile{ID: "f", MimeType: "application/pdf", Size: 25 << 20, Status: store.FileStored}
	if m, err := send("document", pdf); err != nil || m.Type != "file" || m.Media.URL != "https://flowai.test/media/f?signed" {
		t.Fatalf("got %+v, %v", m, err)
	}
	_, err := send("image", oneFile{ID: "f", Status: store.FilePending, CreatedAt: now})
	if _, waits := errors.AsType[*gateway.Later](err); !waits {
		t.Errorf("a file on its way gave %v", err)
	}
	fails := func(want, kind string, file oneFile) {
		_, err := send(kind, file)
		if failure, ends := errors.AsType[*gateway.Failed](err); !ends || !strings.Contains(failure.Reason, want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	fails("the audio is audio/ogg, and Instagram takes only AAC", "audio", oneFile{ID: "f", MimeType: "audio/ogg; codecs=opus", Status: store.FileStored})
	fails("limit of 8 MB", "image", oneFile{ID: "f", MimeType: "image/png", Size: 8<<20 + 1, Status: store.FileStored})
	fails("it was erased", "image", oneFile{ID: "f", Status: store.FileErased})
	fails("still not reached", "image", oneFile{ID: "f", Status: store.FilePending, CreatedAt: now.Add(-time.Hour)})
	fails("there is no file", "image", oneFile{})
	f.PublicURL = ""
	fails("FLOWAI_PUBLIC_URL", "document", pdf)
}

func TestAnEchoSettlesOnlyASendThatBeganBeforeIt(t *testing.T) {
	g, tries := &Gateway{}, gateway.Tries{Made: 1, BegunMS: 5000}
	for signal, want := range map[string]string{"4999 earlier": "", "5000 ours": "ours"} {
		if got := g.Word(gateway.Delivery{Signal: signal}, tries); got != want {
			t.Errorf("%q settles it as %q", signal, got)
		}
	}
}

func TestRefusalsAreToldApartByCodeAndSubcode(t *testing.T) {
	for _, c := range []struct {
		code, subcode int
		as, want      string
	}{
		{2, 0, "", "retry 1s"},
		{4, 0, "", "shut 1s"},
		{613, 2534040, "", "shut 1s"},
		{613, 2534040, asPrivateReply, "shut 5s"},
		{613, 2018338, asHumanAgent, "fail Meta finds that this account replies too often"},
		{190, 463, "", "alarm Meta refuses the access token"},
		{10, 2534022, "", "fail Instagram's reply window"},
		{10, 2018278, "", "fail Instagram's reply window"},
		{551, 0, "", "fail this person cannot"},
		{200, 1545041, "", "fail this person cannot"},
		{10, 2018108, "", "fail this person cannot"},
		{100, 2534014, "", "fail Instagram knows no such person"},
		{100, 2534025, asPrivateReply, "fail the comment cannot"},
		{10903, 0, asPrivateReply, "fail the comment cannot"},
		{100, 2534029, "", "alarm Meta has barred"},
		{10, 1893063, "", "alarm Meta has barred"},
		{200, 2534041, "", "alarm the account's owner"},
		{10, 2534077, "", "alarm the Facebook Page"},
		{100, 2534037, "", "fail another app"},
		{100, 2018300, "", "fail another app"},
		{10, 0, "", "alarm the access token lacks"},
		{10, 0, asHumanAgent, "fail a reply after 24 hours needs"},
		{10, 999, "", "fail "},
	} {
		remedy := (&Gateway{}).Remedy(&meta.Refusal{Code: c.code, Subcode: c.subcode}, &gateway.Tries{Prepared: c.as})
		got := fmt.Sprint("retry ", remedy.Retry)
		switch {
		case remedy.Retry == 0:
			got = "fail " + remedy.Reason
		case remedy.Alarm != "":
			got = "alarm " + remedy.Alarm
		case remedy.Shut > 0:
			got = fmt.Sprint("shut ", remedy.Shut)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%d/%d %s: want %q, got %q", c.code, c.subcode, c.as, c.want, got)
		}
	}
}
