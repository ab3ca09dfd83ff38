package resource

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/words"
)

// OptOut is the words by which a customer stops marketing messages, and asks for them again.
type OptOut struct {
	Stop     []string `json:"stop,omitempty" jsonschema_description:"The whole message must be one of these, whatever the case, accents and punctuation."`
	Resume   []string `json:"resume,omitempty" jsonschema_description:"Likewise, the way back in."`
	Stopped  string   `json:"stopped,omitempty" jsonschema_description:"Confirms a stop, and should name the way back in."`
	Resumed  string   `json:"resumed,omitempty" jsonschema_description:"Confirms a return."`
	Disabled bool     `json:"disabled,omitempty" jsonschema_description:"No typed word counts. Meta's own signal and its stop button still do."`
}

const (
	maxKeyword      = 40
	maxConfirmation = 1000
)

// defaultOptOuts keep clear of what bots use for themselves: sair, cancelar, voltar, exit, cancel, back.
// The first Stop of each is the title that Meta gives a marketing template's button.
func defaultOptOuts() []OptOut {
	return []OptOut{{
		Stop: []string{"parar promoções", "parar", "sair da lista", "descadastrar"}, Resume: []string{"receber promoções"},
		Stopped: "Pronto, você não vai mais receber nossas promoções. Se mudar de ideia, escreva RECEBER PROMOÇÕES.",
		Resumed: "Pronto, você volta a receber nossas promoções. Para não receber mais, escreva PARAR.",
	}, {
		Stop: []string{"stop promotions", "stop", "unsubscribe"}, Resume: []string{"resume promotions"},
		Stopped: "Done: you will get no more promotions from us. If you change your mind, write RESUME PROMOTIONS.",
		Resumed: "Done: you will get our promotions again. To stop them, write STOP.",
	}}
}

// MarketingWish is what a customer has asked for, and the answer that confirms it.
type MarketingWish struct {
	Stop         bool
	Confirmation string
}

// MarketingWishIn reads a message that was typed, or else tapped on a template. It is nil for any ordinary one.
func (c *Channel) MarketingWishIn(text string, tapped bool) *MarketingWish {
	if c.Type != ChannelWhatsApp || len(text) > 4*maxKeyword {
		return nil
	}
	said, wordings := words.Phrase(text), defaultOptOuts()
	if own := c.OptOut; own != nil {
		// A stop button must work, and so must the way back that its confirmation names.
		for i := range wordings {
			if wordings[i].Stop = wordings[i].Stop[:1]; !tapped {
				wordings[i].Stop = nil
			}
			if !own.Disabled {
				wordings[i].Resume, wordings[i].Stopped = nil, own.Stopped
			}
		}
		wordings = append(wordings, *own)
	}
	is := func(keyword string) bool { return words.Phrase(keyword) == said }
	for _, w := range wordings {
		switch {
		case slices.ContainsFunc(w.Stop, is):
			return &MarketingWish{Stop: true, Confirmation: w.Stopped}
		case slices.ContainsFunc(w.Resume, is):
			return &MarketingWish{Confirmation: w.Resumed}
		}
	}
	return nil
}

func (o *OptOut) validate() (problems []problem) {
	if o == nil {
		return nil
	}
	check := func(ok bool, message string, path ...string) {
		if !ok {
			problems = append(problems, problem{append([]string{"optOut"}, path...), message})
		}
	}
	if o.Disabled {
		check(len(o.Stop)+len(o.Resume)+len(o.Stopped)+len(o.Resumed) == 0, "goes with no other field", "disabled")
		return problems
	}
	seen := map[string]bool{}
	for _, list := range []struct {
		name     string
		keywords []string
	}{{"stop", o.Stop}, {"resume", o.Resume}} {
		check(len(list.keywords) > 0, "is required: optOut replaces the defaults whole", list.name)
		for i, keyword := range list.keywords {
			phrase := words.Phrase(keyword)
			check(phrase != "" && utf8.RuneCountInString(keyword) <= maxKeyword, "must have a letter or digit, and at most "+strconv.Itoa(maxKeyword)+" characters", list.name, strconv.Itoa(i))
			check(list.name == "stop" || !seen[phrase], "is also in stop", list.name, strconv.Itoa(i))
			seen[phrase] = seen[phrase] || list.name == "stop"
		}
	}
	for _, text := range [][2]string{{"stopped", o.Stopped}, {"resumed", o.Resumed}} {
		check(strings.TrimSpace(text[1]) != "" && utf8.RuneCountInString(text[1]) <= maxConfirmation, "must be from 1 to "+strconv.Itoa(maxConfirmation)+" characters", text[0])
	}
	return problems
}
