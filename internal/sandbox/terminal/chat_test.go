package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

const banner = "# Simulated WhatsApp: nothing here reaches Meta. You are 5511999990000.\n"

// startBot serves a sandbox whose bot has replied by the time it accepts a
// webhook, so that no test depends on how long the client listens.
func startBot(t *testing.T) Options {
	t.Helper()
	var box *sandbox.Sandbox
	reply := func(content string) {
		request := httptest.NewRequest(http.MethodPost, "/v26.0/1/messages",
			strings.NewReader(`{"messaging_product":"whatsapp","to":"+`+defaultPhone+`",`+content+`}`))
		request.Header = http.Header{"Authorization": {"Bearer token"}, "Content-Type": {"application/json"}}
		box.ServeHTTP(httptest.NewRecorder(), request)
	}
	say := func(text string) { reply(`"type":"text","text":{"body":"` + text + `"}`) }
	bot := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		raw, _ := io.ReadAll(r.Body)
		switch body := string(raw); {
		case strings.Contains(body, `"body":"menu"`):
			reply(`"type":"interactive","interactive":{"type":"button","body":{"text":"Pick"},"action":{"buttons":[` +
				`{"type":"reply","reply":{"id":"t","title":"Tea"}},{"type":"reply","reply":{"id":"c","title":"Coffee"}}]}}`)
			say("Take your time")
		case strings.Contains(body, `"button_reply":{"id":"c"`):
			say("How many?")
		case strings.Contains(body, `"body":"2"`):
			say(`Two\u001b[2J\u009b\u202e\r\nyou> cups`)
		}
	}))
	box = sandbox.New(sandbox.Options{
		Numbers: func() []sandbox.Number {
			return []sandbox.Number{{Channel: "main", PhoneNumberID: "1", AccessToken: "token"}}
		},
		Webhooks: func() []string { return []string{bot.URL} },
	})
	server := httptest.NewServer(box)
	t.Cleanup(func() {
		box.Close()
		server.Close()
		bot.Close()
	})
	return Options{URL: server.URL, In: strings.NewReader(""), Out: io.Discard, FirstReply: time.Millisecond, Quiet: time.Millisecond}
}

func TestAScriptPlaysLineByLine(t *testing.T) {
	const want = banner + `you> menu
bot> Pick
     [1] Tea
     [2] Coffee
bot> Take your time
you> 2
bot> How many?
you> 2
bot> Two[2J
     you> cups
you> unanswered
`
	options := startBot(t)
	for range 2 { // the second chat must not show the first one's messages
		var out strings.Builder
		options.In, options.Out = strings.NewReader("menu\r\n\n2\n2\nunanswered"), &out
		if err := Chat(t.Context(), options); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, out.String()); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestAPersonSeesRepliesAsTheyComeAndCanLeave(t *testing.T) {
	for _, leave := range []string{"end of input", "interrupt"} {
		t.Run(leave, func(t *testing.T) {
			options := startBot(t)
			in, keyboard := io.Pipe()
			defer keyboard.Close()
			display, out := io.Pipe()
			options.In, options.Out = in, out
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			go func() { out.CloseWithError(chat(ctx, options, true)) }()

			lines := bufio.NewScanner(display)
			for _, step := range []struct{ see, press string }{
				{"Ctrl-D", strings.Repeat("x", 5000)}, {"Not sent: text has 5000", "menu"}, {"Take your time", "2"}, {"How many?", ""},
			} {
				for !strings.Contains(lines.Text(), step.see) {
					if !lines.Scan() {
						t.Fatalf("the chat ended before %q: %v", step.see, lines.Err())
					}
				}
				fmt.Fprintln(keyboard, step.press)
			}
			if leave == "interrupt" {
				interrupt()
			} else {
				keyboard.Close()
			}
			if lines.Scan() || lines.Err() != nil {
				t.Errorf("on leaving: %q, %v", lines.Text(), lines.Err())
			}
		})
	}
}

func TestAChatThatCannotStartSaysWhatToDo(t *testing.T) {
	notASandbox := httptest.NewServer(http.NotFoundHandler())
	defer notASandbox.Close()
	for _, test := range []struct {
		change func(*Options)
		want   string
	}{
		{func(o *Options) { o.URL = "http://" + testserver.FreeAddr(t) }, "start one with `flowai dev`"},
		{func(o *Options) { o.URL = notASandbox.URL }, "start one with `flowai dev`"},
		{func(o *Options) { o.Channel = "sales" }, `choose one of ["main"]`},
		{func(o *Options) { o.Phone = "12" }, "with the country code"},
	} {
		options := startBot(t)
		test.change(&options)
		if err := Chat(t.Context(), options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want …%s", err, test.want)
		}
	}
}
