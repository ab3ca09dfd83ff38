package resource

// Widget is how a web chat looks.
type Widget struct {
	Title    string `json:"title,omitempty"`
	Greeting string `json:"greeting,omitempty" jsonschema_description:"Shown before the visitor has written."`
	Color    string `json:"color,omitempty" jsonschema_description:"As #rrggbb."`
	Language string `json:"language,omitempty" jsonschema:"enum=pt,enum=en" jsonschema_description:"By default the page's."`
}

func (c *Channel) validateWebchat() []problem { return nil }
