package message

import "slices"

// cards makes carousels where the channel has them, and elsewhere a message of each card.
func (f *fitter) cards(cards []Card, listLabel string) {
	if f.can.carousel.cards > 0 {
		for some := range slices.Chunk(cards, f.can.carousel.cards) {
			f.carousel(some)
		}
		return
	}
	for _, card := range cards {
		c := Content{Text: join("\n", f.bold(card.Title), card.Text), Buttons: card.Buttons, Link: card.Link, ListLabel: listLabel}
		if card.ImageURL != "" {
			c.Media = &Media{Kind: "image", URL: card.ImageURL}
		}
		f.message(c)
	}
}

// carousel cuts the cards to size, after a text with all the words of those that lose any.
func (f *fitter) carousel(cards []Card) {
	var shown []Card
	var spelledOut []string
	for _, card := range cards {
		first := f.offered + 1
		f.offered += len(card.Buttons)
		cut, whole := f.cutCard(card, first)
		// A card must have a title, and something besides.
		showable := cut.Title != "" && (cut.Text != "" || cut.ImageURL != "" || cut.Link != nil || len(cut.Buttons) > 0)
		if showable {
			shown = append(shown, cut)
		}
		if !showable || !whole {
			words := Content{Text: join("\n", card.Title, card.Text, menu(card.Buttons, first)), Link: card.Link}
			if !showable {
				words.Text = join("\n", words.Text, card.ImageURL)
			}
			spelledOut = append(spelledOut, words.Summary())
		}
	}
	f.text(join("\n\n", spelledOut...))
	if len(shown) > 0 {
		f.calls = append(f.calls, Content{Cards: shown})
	}
}

func (f *fitter) cutCard(card Card, first int) (cut Card, whole bool) {
	rules := f.can.carousel
	title, text := oneLine(card.Title), oneLine(card.Text)
	cut = Card{Title: shorten(title, rules.text), Text: shorten(text, rules.text), ImageURL: card.ImageURL}
	if whole = cut.Title == title && cut.Text == text; !whole {
		f.note("a card's title or text is longer than %d characters, so it is cut, and written whole in a message before", rules.text)
	}
	room := rules.buttons
	if card.Link != nil && !blank(card.Link.Title) {
		cut.Link = &Link{URL: card.Link.URL, Title: shorten(oneLine(card.Link.Title), f.can.linkLabel)}
		room--
	}
	if len(card.Buttons) > 0 {
		cut.Buttons = f.abridge(card.Buttons[:min(room, len(card.Buttons))], first)
	}
	sameLink := card.Link == nil || cut.Link != nil && cut.Link.Title == oneLine(card.Link.Title)
	sameButtons := slices.EqualFunc(cut.Buttons, card.Buttons, func(a, b Button) bool { return a.summary() == b.summary() })
	if !sameLink || !sameButtons {
		f.note("a card has room for %d buttons of %d characters, its link included, so they are written whole in a message before", rules.buttons, f.can.linkLabel)
	}
	return cut, whole && sameLink && sameButtons
}
