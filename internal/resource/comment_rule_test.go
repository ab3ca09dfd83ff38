package resource_test

import (
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/flowai/flowai/internal/resource"
)

const commentRuleYAML = "kind: CommentRule\nname: rule\nchannel: insta\n"

func TestACommentRuleIsRefusedWithItsCause(t *testing.T) {
	for fields, want := range map[string]string{
		"keywords: [a]":                                                "the rule does nothing",
		"moderate: ban\nlinks: true":                                   "a.yaml:4: moderate: must be hide or delete",
		"moderate: delete":                                             "moderate: needs keywords, pattern or links",
		"moderate: hide\nlinks: true\nprivateReply: Hi":                "either moderates or replies",
		"moderate: hide\nlinks: true\nonly: lives":                     "comments of a live",
		"moderate: hide\npattern: (a":                                  "a.yaml:5: pattern: is not a regular expression in RE2's syntax: missing closing )",
		"moderate: hide\nkeywords: [a, '?!']":                          "keywords.1: a keyword needs",
		"privateReply: Hi\nonly: reels":                                "only: must be posts or lives",
		"privateReply: Hi\nposts: [DAbC12x]":                           "posts.0: must be Meta's id",
		"privateReply: Hi {{ text }}":                                  "privateReply: {{ username }} is the only placeholder",
		"privateReply: ' '":                                            "privateReply: text is required",
		"publicReplies: [Hi, '']":                                      "publicReplies.1: text is required",
		"publicReplies: ['{{ username']":                               "publicReplies.0: {{ username }} is the only",
		"publicReplies: [Hi]\nonly: lives":                             "use privateReply",
		"publicReplies: [Hi]\nflow: hello":                             "flow: needs a privateReply",
		"publicReplies: [" + strings.Repeat("a", 2201) + "]":           "publicReplies.0: is too long",
		"privateReply: " + strings.Repeat("é", 490) + "{{ username }}": "may come to 1010 bytes",
	} {
		_, err := load("a.yaml", commentRuleYAML+fields)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.60s\ngot  %v\nwant only %s", fields, err, want)
		}
	}
}

func TestACommentRuleNeedsItsChannelAndFlow(t *testing.T) {
	text := commentRuleYAML + "privateReply: Hi\nflow: sale\nposts: [17900000000000001, '2']"
	_, err := resource.Resolve(mustLoad(t, "a.yaml", text), nil)
	wantErrors(t, err, "a.yaml:3: channel: there is no Channel/insta", "a.yaml:5: flow: there is no Flow/sale")
	_, err = resource.Resolve(mustLoad(t, "a.yaml", edit(text, "insta", "shop", "sale", "hello"), "b.yaml", bothYAML), nil)
	wantErrors(t, err, "a.yaml:3: channel: Channel/shop is of type whatsapp")

	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	if err := compileSchema(t, resource.KindCommentRule).Validate(value); err != nil {
		t.Error(err)
	}
}

func TestACommentRuleMatchesWordsPatternsAndLinks(t *testing.T) {
	for _, c := range []struct {
		rule    resource.CommentRule
		yes, no []string
	}{
		{resource.CommentRule{}, []string{"", "anything"}, nil},
		{
			resource.CommentRule{Keywords: []string{"preço", "eu quero", "🔥", "❤️", "👍"}},
			[]string{"PRECO?", "qual o prec\u0327o", "Eu,  QUERO!!", "#preço", "top🔥🔥", "❤", "👍🏽", "𝐩𝐫𝐞𝐜𝐨", "pre\u200bço"},
			[]string{"", "preços", "apreço", "quero eu", "😍", "☺️"},
		},
		{resource.CommentRule{Pattern: `\d{4}-\d{4}|pix`}, []string{"liga 5555-0100", "PIX"}, []string{"5555"}},
		{
			resource.CommentRule{Links: true},
			[]string{"HTTPS://a.example", "www.a.example", "veja a.example/x", "loja.example.com", "olha...example.com.br!"},
			[]string{"lindo.amei", "bom.comércio", "@loja.com", "ana@example.com", "R$ 1.50/kg", "e/ou"},
		},
	} {
		for want, texts := range map[bool][]string{true: c.yes, false: c.no} {
			for _, text := range texts {
				if c.rule.MatchesText(text) != want {
					t.Errorf("%q: want a match = %t", text, want)
				}
			}
		}
	}
}

func TestAUsernameIsFilledInAsText(t *testing.T) {
	for username, want := range map[string]string{
		"ana":                   "@ana, ana!",
		"$1{{ username }}":      "@$1{{ username }}, $1{{ username }}!",
		"":                      ", !",
		strings.Repeat("a", 31): ", !",
	} {
		if got := resource.FillReply("@{{ username }}, {{username}}!", username); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
