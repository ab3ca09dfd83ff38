package tool

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func TestEverySpellingIsMasked(t *testing.T) {
	asJSON := func(text string) string {
		data, _ := json.Marshal(text)
		return string(data[1 : len(data)-1])
	}
	m := masker{}.with(testSecret, "", "🌼")
	for _, spelling := range []string{
		testSecret, url.QueryEscape(testSecret), url.PathEscape(testSecret), strings.ToLower(url.QueryEscape(testSecret)),
		asJSON(testSecret), asJSON(asJSON(testSecret)), asJSON(url.PathEscape(testSecret)), url.QueryEscape(url.QueryEscape(testSecret)),
		html.EscapeString(testSecret), `s3\/cr+t \"\u00E9\"<&>`, `\ud83c\udf3c`,
	} {
		if got := m.hide(`50% \n a=` + spelling + "&b"); got != `50% \n a=***&b` {
			t.Errorf("%s: got %s", spelling, got)
		}
	}
}

func TestAnExcerptNeverEndsInHalfASecret(t *testing.T) {
	start := "\x00" + strings.Repeat("é", MaxRecordBytes/2-2)
	got := masker{}.with(testSecret).excerpt(start + url.QueryEscape(testSecret) + "more")
	if !strings.HasSuffix(got, "é***…") || !utf8.ValidString(got) || strings.Contains(got, "\x00") {
		t.Errorf("got …%q", got[len(got)-20:])
	}
}

func TestTheRecordHidesSecretsAndSensitiveValues(t *testing.T) {
	s := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode([]string{r.URL.Query().Get("key"), r.URL.Path})
	})
	find := s.define(t, `{"method": "POST", "url": "BASE/{{ cpf }}?key={{ secrets.key }}",
		"parameters": {"cpf": {"required": true}}, "body": {"cpf": "{{ cpf }}", "key": "{{ secrets.key }}"}}`)
	call := Call{Arguments: map[string]any{"cpf": "52998224725"}, Sensitive: []string{"52998224725"}}
	got := localRunner(t).Run(t.Context(), find, call)
	got.Record.Duration = 0
	want := Result{Status: 200, Body: []any{"***", "/52998224725"}, Record: Record{
		Method: "POST", URL: s.URL + "/***?key=***", Request: `{"cpf":"***","key":"***"}`, Response: `["***","/***"]` + "\n", Attempts: 1,
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	call.SensitiveResult = true
	if got := localRunner(t).Run(t.Context(), find, call).Record.Response; got != mask {
		t.Errorf("a sensitive answer is recorded as %q", got)
	}
	if printed := fmt.Sprintf("%+v", find); strings.Contains(printed, testSecret) {
		t.Errorf("a Tool prints as %s", printed)
	}
}
