package message

// capabilities is what one call to a channel can carry. Zero means that the
// channel has no such thing.
type capabilities struct {
	// whole is set if a call carries a message of any size and shape.
	whole bool
	// unit measures text and every body. Other lengths are in characters.
	unit unit
	text int
	// bold goes on both sides of a header or a card's title.
	bold string
	// media has the kinds of file that the channel takes.
	media map[string]mediaRules
	// buttons and list are the two ways to offer options.
	buttons, list optionRules
	carousel      carouselRules
	// body is the text above the button of a link, a form or a payment.
	body int
	// frame is the header and the footer around a body.
	frame int
	// The lengths of the labels that open a list, a link and a form.
	listLabel, linkLabel, formLabel int
	// orderItem is the name of what a payment is for.
	orderItem int
	// contacts is how many go in one call.
	contacts                              int
	location, template, reaction, preview bool
}

type mediaRules struct {
	caption int
	// header is set if the file can head buttons or a link.
	header bool
	// textFollows puts after the file the text that would elsewhere be below it.
	textFollows bool
	// refused are the endings of files that other channels take, and this one does not.
	refused []string
}

type optionRules struct{ count, id, title, description, body int }

// A card's title and its text each have the length text.
type carouselRules struct{ cards, buttons, text int }

var channels = map[string]capabilities{
	"whatsapp": {
		unit: characters, text: 4096, bold: "*", body: 1024, frame: 60,
		media: map[string]mediaRules{
			"image": {caption: 1024, header: true}, "video": {caption: 1024, header: true}, "document": {caption: 1024, header: true},
			"audio": {}, "sticker": {},
		},
		buttons:   optionRules{count: 3, id: 256, title: 20, body: 1024},
		list:      optionRules{count: 10, id: 200, title: 24, description: 72, body: 4096},
		listLabel: 20, linkLabel: 20, formLabel: 20, orderItem: 60, contacts: 257,
		location: true, template: true, reaction: true, preview: true,
	},
	"instagram": {
		unit: utf8Bytes, text: 1000, body: 640,
		media: map[string]mediaRules{
			"image":    {textFollows: true, refused: []string{".webp"}},
			"video":    {textFollows: true, refused: []string{".3gp"}},
			"document": {textFollows: true, refused: []string{".txt", ".csv", ".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx"}},
			"audio":    {refused: []string{".ogg", ".oga", ".opus", ".mp3", ".amr"}},
		},
		buttons:   optionRules{count: 13, id: 1000, title: 20, body: 1000},
		carousel:  carouselRules{cards: 10, buttons: 3, text: 80},
		linkLabel: 20, reaction: true,
	},
	"webchat": {
		whole: true,
		media: map[string]mediaRules{"image": {}, "video": {}, "document": {}, "audio": {}, "sticker": {}},
	},
}

// capabilitiesOf trusts an unknown channel with nothing but short texts.
func capabilitiesOf(channelType string) capabilities {
	if can, known := channels[channelType]; known {
		return can
	}
	return capabilities{unit: characters, text: 1000}
}
