package message

// capabilities is what one call to a channel can carry. Lengths are in
// characters, and zero means that the channel has no such thing.
type capabilities struct {
	text int
	// bold goes on both sides of a card's title.
	bold string
	// media has the kinds of file that the channel takes.
	media map[string]mediaRules
	// buttons and list are the two ways to offer options.
	buttons, list optionRules
	// body is the text above a link's or a form's button.
	body int
	// The lengths of the labels that open a list, a link and a form.
	listLabel, linkLabel, formLabel int
	location, template              bool
}

type mediaRules struct {
	caption int
	// header is set if the file can head buttons or a link.
	header bool
}

type optionRules struct{ count, id, title, description, body int }

var channels = map[string]capabilities{
	"whatsapp": {
		text: 4096, bold: "*", body: 1024,
		media: map[string]mediaRules{
			"image": {1024, true}, "video": {1024, true}, "document": {1024, true}, "audio": {}, "sticker": {},
		},
		buttons:   optionRules{count: 3, id: 256, title: 20, body: 1024},
		list:      optionRules{count: 10, id: 200, title: 24, description: 72, body: 4096},
		listLabel: 20, linkLabel: 20, formLabel: 20,
		location: true, template: true,
	},
}

// capabilitiesOf trusts an unknown channel with nothing but short texts.
func capabilitiesOf(channelType string) capabilities {
	if can, known := channels[channelType]; known {
		return can
	}
	return capabilities{text: 1000}
}
