package flow

// Event is what starts a turn, with all that the turn may know of the world.
type Event struct {
	Input   Input
	Contact Contact
}

// Input is the customer's message.
type Input struct {
	Type   string // as WhatsApp names it: text, interactive, image, …
	Text   string
	Choice string // the id of the tapped button, or empty
}

// Contact is the customer. Either field may be empty.
type Contact struct {
	Name  string
	Phone string
}

// The names under which expressions see the event.
const (
	inputName   = "input"
	contactName = "contact"
)

func (i Input) fields() map[string]any {
	return map[string]any{"type": i.Type, "text": i.Text, "choice": i.Choice}
}

func (c Contact) fields() map[string]any {
	return map[string]any{"name": c.Name, "phone": c.Phone}
}
