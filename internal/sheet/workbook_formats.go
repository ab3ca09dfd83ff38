package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A workbook does not say how its owner's computer shows dates and numbers, so the list's region decides.

// numberMark ends a cell that was formatted as a number, to tell it from a text that looks like one.
const numberMark = "\ue000"

var (
	// losesDigits matches the formats that show a long number in scientific notation.
	losesDigits   = regexp.MustCompile(`(?i)^general$|0e[+-]0`)
	hasSeparators = regexp.MustCompile(`[#0],[#0]{3}|0\.[0#]`)
)

func shortDate(region string) string {
	if region == "US" {
		return "m/d/yyyy"
	}
	return "dd/mm/yyyy"
}

func hasDecimalComma(region string) bool {
	return slices.Contains(strings.Fields("AO AR BO BR CL CO CR DE EC ES ID IT NL PY TR UY VE"), region)
}

// builtInFormat gives those of the formats known by number that showNumbers changes.
func builtInFormat(id int) string {
	switch id {
	case 0, 11, 48, 49:
		return "General"
	case 2:
		return "0.00"
	case 3, 37, 38, 41:
		return "#,##0"
	case 4, 39, 40, 43:
		return "#,##0.00"
	case 10:
		return "0.00%"
	}
	return ""
}

// showNumbers changes the formats in memory, so that a phone stored as a number
// keeps all its digits, and amounts are marked for withDecimalComma.
func showNumbers(file *excelize.File, region string) error {
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return nil
	}
	custom, marked := map[int]string{}, map[string]*int{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
	}
	styles := file.Styles.CellXfs
	for i := range len(styles.Xf) {
		id := 0
		if styles.Xf[i].NumFmtID != nil {
			id = *styles.Xf[i].NumFmtID
		}
		code, isCustom := custom[id]
		if !isCustom {
			code = builtInFormat(id)
		}
		switch {
		case losesDigits.MatchString(code):
			const unknown = 1 << 20 // the library gives the value as stored for a format that it does not know
			styles.Xf[i].NumFmtID = new(unknown)
		case hasDecimalComma(region) && hasSeparators.MatchString(code):
			if marked[code] == nil {
				style, err := file.NewStyle(&excelize.Style{CustomNumFmt: new(markNumbers(code))})
				if err != nil {
					return err
				}
				marked[code] = styles.Xf[style].NumFmtID
			}
			styles.Xf[i].NumFmtID = marked[code]
		}
	}
	return nil
}

func markNumbers(code string) string {
	sections := strings.Split(code, ";")
	for i, section := range sections {
		if hasSeparators.MatchString(section) {
			sections[i] += `"` + numberMark + `"`
		}
	}
	return strings.Join(sections, ";")
}

func withDecimalComma(cell string) string {
	if !strings.Contains(cell, numberMark) {
		return cell
	}
	return strings.Map(func(r rune) rune {
		switch string(r) {
		case ".":
			return ','
		case ",":
			return '.'
		case numberMark:
			return -1
		}
		return r
	}, cell)
}
