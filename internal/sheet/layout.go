package sheet

import (
	"slices"
	"strings"
	"unicode"
)

// headRows is how many rows are looked at to find the separator, the header and the phones.
const headRows = 200

// layout is where a table lies in a file.
type layout struct {
	columns []Column
	// phone indexes columns, and firstRow the rows that the layout was found in.
	phone, firstRow int
	// width is the most cells that a row should have, those under empty headers included.
	width int
	// margin is how many empty columns come before the first.
	margin int
}

func layoutOf(head []record, phones *phones, phoneColumn string) (layout, error) {
	if len(head) == 0 {
		return layout{}, refuse(Empty, "the file has no rows")
	}
	header := headerOf(head, phones, Key(phoneColumn))
	l, rows := layout{firstRow: header + 1}, head[header+1:]
	if len(rows) == 0 {
		return layout{}, refuse(Empty, "the file has a header, on line %d, and no rows under it", head[header].line)
	}
	var headers []string
	if header >= 0 {
		headers = slices.Clone(head[header].cells)
	} else {
		for _, row := range rows {
			headers = append(headers, make([]string, max(0, len(row.cells)-len(headers)))...)
		}
	}
	l.width = len(headers)
	isMargin := func(i int) bool { return headers[i] == "" && countCells(rows, i, isFilled) == 0 }
	for isMargin(len(headers) - 1) {
		headers = headers[:len(headers)-1]
	}
	for isMargin(l.margin) {
		l.margin++
	}
	headers, rows = headers[l.margin:], slices.Clone(rows)
	for i, row := range rows {
		rows[i].cells = row.cells[min(l.margin, len(row.cells)):]
	}
	if len(headers) > MaxColumns {
		return layout{}, refuse(TooLarge, "the list has %d columns, and may have %d; remove some", len(headers), MaxColumns)
	}
	l.columns = columnsOf(headers)
	var problem string
	if l.phone, problem = phoneColumnOf(l.columns, rows, phones, phoneColumn); problem != "" {
		keys := make([]string, len(l.columns))
		for i, column := range l.columns {
			keys[i] = column.Key
		}
		err := refuse(NoPhoneColumn, "%s; name one of these as phoneColumn: %.500s", problem, strings.Join(keys, ", "))
		err.Columns = l.columns
		return layout{}, err
	}
	return l, nil
}

// headerOf tells the header from titles above it: it is the fullest row before
// the phones, and best if it names them. It returns -1 if the list has none.
func headerOf(head []record, phones *phones, phoneKey string) int {
	const surely = 1 << 20
	namesPhones := func(cell string) bool { return phoneRank(cell) > 0 || phoneKey != "" && Key(cell) == phoneKey }
	header, best, pastPhones := -1, 0, false
	for i, row := range head {
		if slices.ContainsFunc(row.cells, phones.resembles) {
			// A title may have the shop's own phone, so only a sure header ends the search.
			if pastPhones = true; best >= surely || i > maxTitleRows {
				break
			}
			continue
		}
		filled, named := countFilled(row.cells), slices.ContainsFunc(row.cells, namesPhones)
		score := 2 * filled
		switch {
		case named && filled > 1 && (!pastPhones || leadsPhones(row, head[i+1:], phones, namesPhones)):
			score += surely
		case pastPhones || slices.ContainsFunc(row.cells, isLongNumber):
			continue
		case named:
			score++
		}
		// In a list of one column, the title comes before the header.
		if score > best || score == best && filled == 1 {
			header, best = i, score
		}
	}
	return header
}

// maxTitleRows is how far down a header is looked for, once phones have been seen.
const maxTitleRows = 10

// leadsPhones reports whether there are phones under a cell that names them.
func leadsPhones(row record, below []record, phones *phones, namesPhones func(string) bool) bool {
	for i, cell := range row.cells {
		if len(cell) > 0 && namesPhones(cell) && countCells(below, i, phones.resembles) > 0 && !strings.Contains(cell, " ") {
			return true
		}
	}
	return false
}

// isLongNumber is true of a mistyped phone or a date, which a header would not have.
func isLongNumber(cell string) bool {
	return len(cell) > 4 && !strings.ContainsFunc(cell, unicode.IsLetter)
}

func countFilled(cells []string) (n int) {
	for _, cell := range cells {
		if isFilled(cell) {
			n++
		}
	}
	return n
}

func countCells(rows []record, column int, counts func(string) bool) (n int) {
	for _, row := range rows {
		if column < len(row.cells) && counts(row.cells[column]) {
			n++
		}
	}
	return n
}

// phoneColumnOf goes by headers first, since a tax number can pass for a phone.
func phoneColumnOf(columns []Column, rows []record, phones *phones, asked string) (column int, problem string) {
	if asked != "" {
		key := Key(asked)
		if i := slices.IndexFunc(columns, func(c Column) bool { return c.Key == key }); i >= 0 {
			return i, ""
		}
		return 0, "the list has no column " + key
	}
	found, mostNamed := make([]int, len(columns)), 0
	var likely []int
	for i, c := range columns {
		if found[i] = countCells(rows, i, phones.resembles); phoneRank(c.Header) > 0 {
			mostNamed = max(mostNamed, found[i])
		} else if found[i] > 0 && 2*found[i] >= len(rows) {
			likely = append(likely, i)
		}
	}
	bestRank := 0
	for i, c := range columns {
		if rank := phoneRank(c.Header); rank > bestRank && 2*found[i] >= mostNamed {
			column, bestRank = i, rank
		}
	}
	switch {
	case mostNamed > 0 || bestRank > 0 && len(likely) == 0:
		return column, ""
	case len(likely) == 1:
		return likely[0], ""
	case len(likely) > 1:
		return 0, "more than one column looks like phones"
	}
	return 0, "no column of phones was found"
}
