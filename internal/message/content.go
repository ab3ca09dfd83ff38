// Package message describes what customers and the business say to each
// other, in terms that every channel shares.
package message

// Content is one message to a customer, written once for all channels.
// Text goes with any one of Media, Buttons, Link, Form and Pix, and Media with Buttons
// or Link; Cards, Location, Template and Contacts stand alone or follow Text.
type Content struct {
	Text string `json:"text"`
	// Header and Footer are short lines around the text. Where a channel has no
	// place for them, [Fit] writes them into it.
	Header string `json:"header,omitempty"`
	Footer string `json:"footer,omitempty"`
	// Preview asks for a preview of the first web address in the text.
	Preview bool   `json:"preview,omitempty"`
	Media   *Media `json:"media,omitempty"`
	// Buttons are the options on offer, any number of them.
	Buttons []Button `json:"buttons,omitempty"`
	// List asks for the options as a list, even if they would fit on buttons.
	List bool `json:"list,omitempty"`
	// ListLabel is on the button that opens the options, should they become a list.
	ListLabel string        `json:"listLabel,omitempty"`
	Link      *Link         `json:"link,omitempty"`
	Cards     []Card        `json:"cards,omitempty"`
	Location  *Location     `json:"location,omitempty"`
	Template  *Template     `json:"template,omitempty"`
	Form      *Form         `json:"form,omitempty"`
	Pix       *Pix          `json:"pix,omitempty"`
	Contacts  []ContactCard `json:"contacts,omitempty"`
	// Reaction is an emoji for the message that Quote names. It stands alone.
	Reaction string `json:"reaction,omitempty"`
	// Quote is the provider's id of the message that this one is shown as answering.
	Quote string `json:"quote,omitempty"`

	// ExpiresMS, unless zero, is for how long after it was made the message is worth sending.
	ExpiresMS int64 `json:"expiresMs,omitempty"`
	// PauseMS delays the message, counted from when the one before it has left.
	PauseMS int64 `json:"pauseMs,omitempty"`
	// Typing shows the business as typing during the pause.
	Typing bool `json:"typing,omitempty"`
}

// Button is a reply that the customer can tap. The tap comes back as a
// message whose Choice holds the same ID.
type Button struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
}

// Media is a file: at a public URL, or one that flowai has stored.
type Media struct {
	// Kind is image, video, audio, document or sticker.
	Kind     string `json:"kind"`
	URL      string `json:"url,omitempty"`
	FileID   string `json:"fileId,omitempty"`
	Filename string `json:"filename,omitempty"`
	// Voice shows audio as a voice note.
	Voice bool `json:"voice,omitempty"`
}

// Link is a button that opens a web page.
type Link struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Card is one item of a row of offers.
type Card struct {
	Title    string   `json:"title"`
	Text     string   `json:"text,omitempty"`
	ImageURL string   `json:"imageUrl,omitempty"`
	Buttons  []Button `json:"buttons,omitempty"`
	Link     *Link    `json:"link,omitempty"`
}

// Location is a place on a map.
type Location struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
	Name      string  `json:"name,omitempty"`
	Address   string  `json:"address,omitempty"`
}

// Template is a message that WhatsApp has approved, the only kind that may go outside the window.
type Template struct {
	Name        string      `json:"name"`
	Language    string      `json:"language"`
	Header      []Parameter `json:"header,omitempty"`
	HeaderMedia *Media      `json:"headerMedia,omitempty"`
	Body        []Parameter `json:"body,omitempty"`
	// Buttons fills the template's buttons, by position.
	Buttons []TemplateButton `json:"buttons,omitempty"`
}

// Parameter fills a template's placeholder: by Name, or by position if that is empty.
type Parameter struct {
	Name string `json:"name,omitempty"`
	Text string `json:"text"`
}

// TemplateButton is a quick reply's Payload or the end of a link's URL. With neither, the button takes no value.
type TemplateButton struct {
	Payload string `json:"payload,omitempty"`
	URL     string `json:"url,omitempty"`
}

// Form opens a WhatsApp Flow.
type Form struct {
	FlowID string `json:"flowId"`
	// Button is the label that opens it.
	Button string         `json:"button"`
	Token  string         `json:"token"`
	Screen string         `json:"screen,omitempty"`
	Data   map[string]any `json:"data,omitempty"`
}

// Pix is a Brazilian instant payment, by its "copia e cola" code.
type Pix struct {
	Code string `json:"code"`
	// Order is what WhatsApp needs to show the code as a payment.
	Order *Order `json:"order,omitempty"`
}

// Order says what a Pix code pays for, and to whom.
type Order struct {
	Item     string `json:"item"`
	Cents    int64  `json:"cents"`
	Merchant string `json:"merchant"`
	Key      string `json:"key"`
	// KeyType is CPF, CNPJ, EMAIL, PHONE or EVP.
	KeyType string `json:"keyType"`
}

// ContactCard is somebody's details, to be saved in an address book.
type ContactCard struct {
	Name  string `json:"name"`
	Phone string `json:"phone,omitempty"`
	Email string `json:"email,omitempty"`
}

// Type names the content as WhatsApp does. It is meant for a result of [Fit].
func (c Content) Type() string {
	switch {
	case c.Reaction != "":
		return "reaction"
	case len(c.Contacts) > 0:
		return "contacts"
	case c.Template != nil:
		return "template"
	case c.Location != nil:
		return "location"
	case len(c.Buttons) > 0, c.Link != nil, c.Form != nil, len(c.Cards) > 0, c.Pix != nil:
		return "interactive"
	case c.Media != nil:
		return c.Media.Kind
	}
	return "text"
}
