package sandbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func interactiveContent(kind, action string, parts ...string) string {
	parts = append(parts, `"body":{"text":"pick"}`, `"action":`+action)
	return fmt.Sprintf(`"type":"interactive","interactive":{"type":%q,%s}`, kind, strings.Join(parts, ","))
}

func listAction(rows ...string) string {
	return `{"button":"Open","sections":[{"rows":[` + strings.Join(rows, ",") + `]}]}`
}

func templateContent(components string) string {
	return `"type":"template","template":{"name":"due","language":{"code":"pt_BR"},"components":[` + components + `]}`
}

const (
	oneRow        = `{"id":"a","title":"A"}`
	quickReply    = `{"type":"button","sub_type":"quick_reply","index":0,"parameters":[{"type":"payload","payload":"ok"}]}`
	paymentAction = `{"name":"review_and_pay","parameters":{"reference_id":"r-1","type":"digital-goods","payment_type":"br","currency":"BRL",
		"payment_settings":[{"type":"pix_dynamic_code","pix_dynamic_code":{"code":"000201","merchant_name":"Shop","key":"a@example.com","key_type":"EMAIL"}}],
		"total_amount":{"value":600,"offset":100},"order":{"status":"pending","tax":{"value":100,"offset":100},"subtotal":{"value":500,"offset":100},
		"items":[{"retailer_id":"1","name":"Cake","amount":{"value":250,"offset":100},"quantity":2}]}}}`
	formAction = `{"name":"flow","parameters":{"flow_message_version":"3","flow_id":"7","flow_cta":"Go","flow_token":"t","flow_action":"data_exchange"}}`
)

func TestEveryTypeIsHeldToTheContract(t *testing.T) {
	const link = `"link":"https://example.com/f"`
	long := func(n int) string { return strings.Repeat("ç", n) }
	row := func(id, title, description int) string {
		return fmt.Sprintf(`{"id":%q,"title":%q,"description":%q}`, long(id), long(title), long(description))
	}
	var eleven []string
	for i := range 11 {
		eleven = append(eleven, row(i+1, 1, 0))
	}
	body := func(text string) string {
		return templateContent(fmt.Sprintf(`{"type":"body","parameters":[{"type":"text","text":%q}]}`, text))
	}
	linkAction := func(title, url string) string {
		return fmt.Sprintf(`{"name":"cta_url","parameters":{"display_text":%q,"url":%q}}`, title, url)
	}
	header := func(kind string) string { return fmt.Sprintf(`"header":{"type":%q,%[1]q:{%s}}`, kind, link) }
	contacts := func(n int, name string) string {
		return `"type":"contacts","contacts":[` + strings.TrimSuffix(strings.Repeat(`{"name":`+name+`,"phones":[{"phone":"+1"}]},`, n), ",") + "]"
	}
	const lia = `{"formatted_name":"Lia","first_name":"Lia"}`
	payment := func(from, to string) string {
		return interactiveContent("order_details", strings.Replace(paymentAction, from, to, 1))
	}
	f := newFixture(t)
	id, err := f.ana.Say(t.Context(), "hi")
	if err != nil {
		t.Fatal(err)
	}
	photo, err := f.ana.Attach(Attachment{Kind: "image", MimeType: "image/png", Content: []byte("png")})
	if err != nil {
		t.Fatal(err)
	}
	shelved := fmt.Sprintf(`{"id":%q}`, photo.Object["image"].(object)["id"])
	reaction := func(emoji string) string {
		return fmt.Sprintf(`"type":"reaction","reaction":{"message_id":%q,"emoji":%q}`, id, emoji)
	}
	for name, test := range map[string]struct {
		content string
		code    int // 0: accepted
	}{
		"longest caption":          {`"type":"image","image":{` + link + `,"caption":"` + long(1024) + `"}`, 0},
		"long caption":             {`"type":"image","image":{` + link + `,"caption":"` + long(1025) + `"}`, codeInvalidValue},
		"caption on audio":         {`"type":"audio","audio":{` + link + `,"caption":"x"}`, codeInvalidParameter},
		"filename on an image":     {`"type":"image","image":{` + link + `,"filename":"x"}`, codeInvalidParameter},
		"media of another type":    {`"type":"image","video":{` + link + `}`, codeInvalidParameter},
		"media that is no URL":     {`"type":"image","image":{"link":"f.png"}`, codeInvalidValue},
		"a known file":             {`"type":"image","image":` + shelved, 0},
		"a file of another kind":   {`"type":"audio","audio":` + shelved, codeMediaUpload},
		"an unknown file":          {`"type":"image","image":{"id":"1"}`, codeInvalidValue},
		"a quote":                  {textContent("x") + `,"context":{"message_id":"` + id + `"}`, 0},
		"a quote of nothing":       {textContent("x") + `,"context":{"message_id":"wamid.other"}`, codeInvalidValue},
		"a link and an id":         {`"type":"image","image":{` + link + `,"id":"1"}`, codeInvalidParameter},
		"voice note":               {`"type":"audio","audio":{` + link + `,"voice":true}`, 0},
		"voice on a video":         {`"type":"video","video":{` + link + `,"voice":true}`, codeInvalidParameter},
		"most contacts":            {contacts(257, lia), 0},
		"too many contacts":        {contacts(258, lia), codeInvalidValue},
		"no contacts":              {contacts(0, lia), codeInvalidValue},
		"contact with half a name": {contacts(1, `{"formatted_name":"Lia"}`), codeMissingParameter},
		"reaction":                 {reaction("👍🏽"), 0},
		"reaction taken back":      {reaction(""), 0},
		"reaction in words":        {reaction("ok"), codeInvalidValue},
		"reaction as a reply":      {reaction("👍") + `,"context":{"message_id":"` + id + `"}`, codeInvalidParameter},
		"payment":                  {payment("", ""), 0},
		"total that is no sum":     {payment(`"total_amount":{"value":600`, `"total_amount":{"value":601`), codeInvalidValue},
		"items that do not add up": {payment(`"quantity":2`, `"quantity":3`), codeInvalidValue},
		"unknown type of key":      {payment("EMAIL", "RANDOM"), codeInvalidValue},
		"reference with a colon":   {payment("r-1", "r:1"), codeInvalidValue},
		"long item":                {payment("Cake", long(61)), codeInvalidValue},
		"half a location":          {`"type":"location","location":{"latitude":1}`, codeMissingParameter},
		"location off the map":     {`"type":"location","location":{"latitude":91,"longitude":0}`, codeInvalidValue},
		"row at the limits":        {interactiveContent("list", listAction(row(200, 24, 72))), 0},
		"long row id":              {interactiveContent("list", listAction(row(201, 1, 0))), codeInvalidValue},
		"long row title":           {interactiveContent("list", listAction(row(1, 25, 0))), codeInvalidValue},
		"long description":         {interactiveContent("list", listAction(row(1, 1, 73))), codeInvalidValue},
		"ten rows":                 {interactiveContent("list", listAction(eleven[:10]...)), 0},
		"eleven rows":              {interactiveContent("list", listAction(eleven...)), codeInvalidValue},
		"same row twice":           {interactiveContent("list", listAction(oneRow, oneRow)), codeInvalidValue},
		"image above a list":       {interactiveContent("list", listAction(oneRow), header("image")), codeInvalidParameter},
		"rows for buttons":         {interactiveContent("button", listAction(oneRow)), codeInvalidParameter},
		"video above a link":       {interactiveContent("cta_url", linkAction(long(20), "https://example.com"), header("video")), 0},
		"audio above a link":       {interactiveContent("cta_url", linkAction("Go", "https://example.com"), header("audio")), codeInvalidParameter},
		"long link title":          {interactiveContent("cta_url", linkAction(long(21), "https://example.com")), codeInvalidValue},
		"link with no URL":         {interactiveContent("cta_url", linkAction("Go", "")), codeMissingParameter},
		"form":                     {interactiveContent("flow", formAction), 0},
		"navigation to nowhere":    {interactiveContent("flow", strings.Replace(formAction, "data_exchange", "navigate", 1)), codeInvalidParameter},
		"four spaces":              {body("a    b"), 0},
		"five spaces":              {body("a     b"), codeTemplateParameter},
		"newline in a parameter":   {body("a\nb"), codeTemplateParameter},
		"empty parameter":          {body(""), codeMissingParameter},
		"a button filled twice":    {templateContent(quickReply + "," + quickReply), codeInvalidValue},
		"language with a hyphen":   {strings.Replace(body("a"), "pt_BR", "pt-BR", 1), codeInvalidValue},
		"button with no position":  {templateContent(strings.Replace(quickReply, `"index":0,`, "", 1)), codeInvalidParameter},
	} {
		if got := f.call(sendPath, "token", envelope(toAna, test.content)); got.Error.Code != test.code || (got.status == http.StatusOK) != (test.code == 0) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestATemplateNeedsNoWindowAndOpensNone(t *testing.T) {
	f := newFixture(t)
	const toBia = `"to":"+5511900000000"`
	if got := f.call(sendPath, "token", envelope(toBia, templateContent(""))); got.status != http.StatusOK {
		t.Errorf("the template: %+v", got)
	}
	if got := f.call(sendPath, "token", envelope(toBia, textContent("x"))); got.Error.Code != codeWindowClosed {
		t.Errorf("a text after it: %+v", got)
	}
	if got := f.Chat("main", Customer{Phone: "5511900000000"}).Received(); len(got) != 1 || got[0].Template.Name != "due" {
		t.Errorf("received %+v", got)
	}
}

func TestAnAnswerHasTheShapeOfWhatItAnswers(t *testing.T) {
	f := newFixture(t)
	for content, want := range map[string]string{
		interactiveContent("list", listAction(oneRow)): `"list_reply":{"id":"a","title":"A"}`,
		templateContent(quickReply):                    `"button":{"payload":"ok","text":"ok"}`,
		interactiveContent("flow", formAction):         `"response_json":"{\"age\":7,\"flow_token\":\"t\"}"`,
	} {
		f.call(sendPath, "token", envelope(toAna, content))
		received := f.ana.Received()
		last := received[len(received)-1]
		answer, err := FormReply(last, map[string]any{"age": 7})
		if err == nil {
			_, err = f.ana.Send(t.Context(), answer)
		} else {
			_, err = f.ana.Tap(t.Context(), last, last.Buttons[0])
		}
		if err != nil || !slices.ContainsFunc(f.webhooks(), func(body string) bool { return strings.Contains(body, want) }) {
			t.Errorf("no webhook has %s: %v", want, err)
		}
	}
}

func TestOnlyACustomersMessageCanBeMarkedAsRead(t *testing.T) {
	f := newFixture(t)
	id, err := f.ana.Say(t.Context(), "hi")
	if err != nil {
		t.Fatal(err)
	}
	read := `"status":"read","message_id":"` + id + `"`
	for fields, code := range map[string]int{
		read: 0,
		read + `,"typing_indicator":{"type":"text"}`:  0,
		read + `,"typing_indicator":{"type":"voice"}`: codeInvalidParameter,
		read + "," + toAna:                            codeInvalidParameter,
		`"status":"seen","message_id":"` + id + `"`:   codeInvalidParameter,
		`"status":"read","message_id":"wamid.other"`:  codeInvalidValue,
	} {
		if got := f.call(sendPath, "token", envelope(fields)); got.Error.Code != code {
			t.Errorf("%s: got %+v", fields, got)
		}
	}
	if f.ana.Typing() != 1 || f.Calls() != 0 {
		t.Errorf("typing was shown %d times, and %d sends were counted", f.ana.Typing(), f.Calls())
	}
}
