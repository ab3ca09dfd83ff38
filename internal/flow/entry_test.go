package flow_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

func TestChooseFlow(t *testing.T) {
	rules := []flow.EntryRule{
		{Ads: []string{"77"}, Flow: "summer"},
		{Keywords: []string{"promoção", "check-up"}, Flow: "offers"},
		{Ads: []string{"*"}, Flow: "ads"},
	}
	for _, c := range []struct {
		in   flow.Input
		want string
	}{
		{flow.Input{Text: "Oi, vi a PROMOCAO!"}, "offers"},
		{flow.Input{Text: "quero um check up"}, "offers"},
		{flow.Input{Text: "autopromoção"}, "home"},
		{flow.Input{}, "home"},
		{flow.Input{Text: "promoção", Referral: &message.Referral{SourceID: "77"}}, "summer"},
		{flow.Input{Referral: &message.Referral{SourceID: "78"}}, "ads"},
		{flow.Input{Referral: &message.Referral{SourceType: "story", SourceID: "78"}}, "home"},
	} {
		if got := flow.ChooseFlow(rules, "home", c.in); got != c.want {
			t.Errorf("%+v chose %s; want %s", c.in, got, c.want)
		}
	}
}

func TestCheckEntryRules(t *testing.T) {
	var got []string
	for _, p := range flow.CheckEntryRules([]flow.EntryRule{
		{Keywords: []string{"fine"}, Flow: "a"}, {Flow: "a"}, {Keywords: []string{"ok", "?"}, Ads: []string{""}},
	}) {
		got = append(got, strings.Join(p.Path, "."))
	}
	if diff := cmp.Diff([]string{"1", "2.keywords.1", "2.ads.0", "2.flow"}, got); diff != "" {
		t.Error(diff)
	}
}
