package pager

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/testserver"
)

func TestEachServiceGetsOnlyTheFieldsThatItTakes(t *testing.T) {
	notice := Notice{PublicURL: "https://bot.example"}
	for range maxListed + 5 {
		notice.Alerts = append(notice.Alerts, Alert{Key: "account/1", Message: "<!channel> <users/all> @everyone [pay](https://pay.example) & " + strings.Repeat("é", 900)})
	}
	for host, want := range map[string]struct {
		fields   []string
		text     string
		maxRunes int
	}{
		"hooks.slack.com":     {[]string{"text"}, "text", 40_000},
		"chat.googleapis.com": {[]string{"text"}, "text", maxGoogleRunes},
		"discord.com":         {[]string{"allowed_mentions", "content"}, "content", 2000},
		"ptb.discord.com":     {[]string{"allowed_mentions", "content"}, "content", 2000},
		"notdiscord.com":      {[]string{"alerts", "text"}, "text", 16_000},
	} {
		got := payload(host, notice)
		text, _ := got[want.text].(string)
		if fields := slices.Sorted(maps.Keys(got)); !slices.Equal(fields, want.fields) || text == "" || utf8.RuneCountInString(text) > want.maxRunes {
			t.Errorf("%s gets the fields %v, and %d characters", host, fields, utf8.RuneCountInString(text))
		}
		for _, markup := range []string{"<", "@everyone", "]("} {
			if strings.Contains(text, markup) {
				t.Errorf("%s gets %s", host, markup)
			}
		}
		if want.maxRunes > maxGoogleRunes && !strings.HasSuffix(text, "The console lists 5 more.\n") {
			t.Errorf("%s is not told of the rest", host)
		}
	}
}

func TestAWebhookFailsUnlessItSaysYesAndIsNeverQuoted(t *testing.T) {
	posted := make(chan map[string]any, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved/hunter2":
			http.Redirect(w, r, "/hook", http.StatusFound)
		case "/hook":
			var body map[string]any
			_ = json.NewDecoder(r.Body).Decode(&body)
			posted <- body
			w.WriteHeader(http.StatusNoContent)
		default:
			http.Error(w, "no "+r.URL.Path, http.StatusNotFound)
		}
	}))
	defer server.Close()
	for url, want := range map[string]string{
		server.URL + "/moved/hunter2": "302 Found", server.URL + "/hunter2": "404 Not Found", "http://" + testserver.FreeAddr(t) + "/hunter2": "refused",
	} {
		for _, err := range []error{webhook{url}.send(t.Context(), paused()), Beat(t.Context(), url)} {
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
	if err := (webhook{server.URL + "/hook"}).send(t.Context(), paused()); err != nil {
		t.Fatal(err)
	}
	const want = `[{"channel":"loja","key":"paused/loja","message":"Não há token.","path":"/settings/channels","raisedAt":"2027-03-09T12:00:00Z"}]`
	if got, _ := json.Marshal((<-posted)["alerts"]); string(got) != want {
		t.Errorf("got %s", got)
	}
}
