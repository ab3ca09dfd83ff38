package message

import (
	"fmt"
	"slices"
	"strconv"
)

// options offers them in the richest way that shows all their words: buttons, a list, or a numbered menu.
func (f *fitter) options(c Content) {
	first := f.offered + 1
	f.offered += len(c.Buttons)

	call := c.body()
	if !c.List || f.can.list.count == 0 {
		if buttons, obstacle := f.can.buttons.arrange(c.Buttons); obstacle == "" {
			call.Buttons = buttons
			f.interactive(call, f.can.buttons.body, true)
			return
		}
	}
	if f.can.list.count == 0 {
		f.menuWithButtons(c, first)
		return
	}
	rows, obstacle := f.can.list.arrange(c.Buttons)
	if obstacle != "" {
		f.note("%s, so the options become a numbered menu", obstacle)
		call.Text = join("\n\n", c.Text, menu(c.Buttons, first))
		f.captioned(call)
		return
	}
	for _, option := range c.Buttons {
		if title := oneLine(option.Title); !within(title, f.can.list.title) {
			f.note("the option %q is longer than %d characters, so it is cut, and written whole in its description", title, f.can.list.title)
		}
	}
	call.Buttons, call.List = rows, true
	call.Text, call.ListLabel = f.label(c.Text, c.ListLabel, f.can.listLabel)
	f.interactive(call, f.can.list.body, false)
}

// menuWithButtons stands in for a list: the text has all the words, and buttons are there to tap.
func (f *fitter) menuWithButtons(c Content, first int) {
	call := c.body()
	call.Text = join("\n\n", c.Text, menu(c.Buttons, first))
	if count := f.can.buttons.count; len(c.Buttons) > count {
		f.note("there are %d options and %d buttons at most, so the options become a numbered menu", len(c.Buttons), count)
	} else if call.Buttons = f.abridge(c.Buttons, first); call.Buttons != nil {
		f.interactive(call, f.can.buttons.body, true)
		return
	}
	f.captioned(call)
}

// abridge makes buttons for the options of a menu, or none if their ids will not do.
// Unless the titles can stand as they are, each gets its number in the menu.
func (f *fitter) abridge(options []Button, first int) []Button {
	rules := f.can.buttons
	bare := make([]Button, len(options))
	for i, option := range options {
		bare[i] = Button{ID: option.ID, Title: oneLine(option.Title)}
		if !within(bare[i].Title, rules.title) {
			f.note("the option %q is longer than %d characters, so it is cut, and written whole in a numbered menu", bare[i].Title, rules.title)
		}
	}
	if buttons, obstacle := rules.arrange(bare); obstacle == "" {
		return buttons
	}
	for i := range bare {
		bare[i].Title = shorten(strconv.Itoa(first+i)+". "+bare[i].Title, rules.title)
	}
	buttons, _ := rules.arrange(bare)
	return buttons
}

// arrange returns the options as the rules allow them, or else what stands in the way.
func (r optionRules) arrange(options []Button) (arranged []Button, obstacle string) {
	if len(options) > r.count {
		return nil, fmt.Sprintf("there are %d options and a list holds %d", len(options), r.count)
	}
	arranged = make([]Button, len(options))
	for i, option := range options {
		title := oneLine(option.Title)
		row := Button{ID: option.ID, Title: title, Description: oneLine(option.Description)}
		if !within(title, r.title) {
			row.Title, row.Description = shorten(title, r.title), join(" — ", title, row.Description)
		}
		switch earlier := arranged[:i]; {
		case title == "":
			return nil, "an option has no title"
		case !within(row.Description, r.description):
			return nil, fmt.Sprintf("the option %q is too long for a list (%d characters of title, %d of description)", title, r.title, r.description)
		case slices.ContainsFunc(earlier, func(b Button) bool {
			return b.Title == row.Title && (row.Title != title || b.Description == row.Description)
		}):
			return nil, fmt.Sprintf("two options would both read %q", row.Title)
		case blank(row.ID) || !within(row.ID, r.id) || slices.ContainsFunc(earlier, func(b Button) bool { return b.ID == row.ID }):
			return nil, fmt.Sprintf("the option %q has no id of its own within %d characters", title, r.id)
		}
		arranged[i] = row
	}
	return arranged, ""
}

func menu(options []Button, first int) string {
	lines := make([]string, len(options))
	for i, option := range options {
		lines[i] = strconv.Itoa(first+i) + ". " + option.summary()
	}
	return join("\n", lines...)
}
