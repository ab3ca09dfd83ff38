package resource_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

func TestAnOptOutIsAWholeMessageInTheChannelsWords(t *testing.T) {
	own := &resource.OptOut{Stop: []string{"Chega"}, Resume: []string{"quero mais"}, Stopped: "parou", Resumed: "voltou"}
	off := &resource.OptOut{Disabled: true}
	for _, c := range []struct {
		words  *resource.OptOut
		text   string
		tapped bool
		want   string
	}{
		{nil, " PARAR! ", false, "stop Pronto"},
		{nil, "parar promocoes", false, "stop Pronto"},
		{nil, "Unsubscribe.", false, "stop Done"},
		{nil, "Receber promoções", false, "resume Pronto"},
		{nil, "sair", false, "none"},
		{nil, "cancelar", true, "none"},
		{nil, "não quero parar", false, "none"},
		{nil, "👍", false, "none"},
		{own, "chega", false, "stop parou"},
		{own, "Quero mais", false, "resume voltou"},
		{own, "parar", false, "none"},
		{own, "Stop promotions", true, "stop parou"},
		{off, "parar promoções", false, "none"},
		{off, "Parar promoções", true, "stop Pronto"},
		{off, "receber promoções", false, "resume Pronto"},
	} {
		got := "none"
		if wish := (&resource.Channel{Type: resource.ChannelWhatsApp, OptOut: c.words}).MarketingWishIn(c.text, c.tapped); wish != nil {
			got = map[bool]string{true: "stop ", false: "resume "}[wish.Stop] + wish.Confirmation
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
