package lists

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

// The columns of the files that flowai writes, which an import knows again.
const (
	columnID            = "contact_id"
	columnName          = "name"
	columnPhone         = "phone"
	columnTags          = "tags"
	columnConsentSource = "consent_source"
	columnConsentAt     = "consent_at"
	columnOptedOut      = "opted_out"
	columnCreatedAt     = "contact_since"
	columnLine          = "rejected_line"
	columnReason        = "rejected_because"
)

// meaning is what a column says of a contact.
type meaning int

const (
	aField meaning = iota
	nothing
	theName
	theTags
	consents
	consentSource
	consentTime
	optedOut
)

func meaningOf(key string) meaning {
	switch strings.NewReplacer(" ", "_", "-", "_", "?", "").Replace(key) {
	case columnID, columnCreatedAt, columnLine, columnReason:
		return nothing
	case columnTags, "tag", "etiquetas", "etiqueta":
		return theTags
	case "consent", "consentimento", "opt_in", "optin", "aceita_marketing":
		return consents
	case columnConsentSource:
		return consentSource
	case columnConsentAt:
		return consentTime
	case columnOptedOut, "opt_out", "optout", "descadastrado":
		return optedOut
	}
	return aField
}

// nameColumnOf gives the key of the column of people's names, if there is one.
func nameColumnOf(columns []sheet.Column) string {
	for _, key := range []string{columnName, "nome completo", "full name", "nome", "nombre", "nome do cliente", "cliente", "paciente", "first name"} {
		if i := slices.IndexFunc(columns, func(c sheet.Column) bool { return fieldName(c.Key) == fieldName(key) }); i >= 0 {
			return columns[i].Key
		}
	}
	return ""
}

// fieldName can follow a dot in an expression, for the usual headers.
func fieldName(header string) string {
	return strings.Join(strings.FieldsFunc(sheet.Key(header), func(r rune) bool { return strings.ContainsRune(" -,", r) }), "_")
}

// mapping turns the rows of one list into contacts.
type mapping struct {
	query    *importQuery
	columns  []sheet.Column
	meanings []meaning
	fields   []string
}

// newMapping takes the names of the fields in use, so that a header in another letter case makes no second one.
func newMapping(list *sheet.Reader, q *importQuery, inUse []string) (mapping, error) {
	m := mapping{query: q, columns: list.Columns()}
	for _, column := range m.columns {
		name := fieldName(strings.TrimPrefix(column.Key, fieldPrefix))
		if i := slices.IndexFunc(inUse, func(field string) bool { return fieldName(field) == name }); i >= 0 {
			name = inUse[i]
		}
		m.meanings, m.fields = append(m.meanings, meaningOf(column.Key)), append(m.fields, name)
	}
	assign := func(header string, to meaning) error {
		i := slices.IndexFunc(m.columns, func(c sheet.Column) bool { return fieldName(c.Key) == fieldName(header) })
		if i < 0 {
			return rest.Refuse(http.StatusUnprocessableEntity, string(sheet.WrongOption), fmt.Sprintf("the list has no column %.80q", header))
		}
		m.meanings[i] = to
		return nil
	}
	if name := cmp.Or(q.NameColumn, nameColumnOf(m.columns)); name != "" {
		if err := assign(name, theName); err != nil {
			return m, err
		}
	}
	m.meanings[slices.Index(m.columns, list.PhoneColumn())] = nothing
	for _, header := range q.SkipColumns {
		if err := assign(header, nothing); err != nil {
			return m, err
		}
	}
	return m, nil
}

// contactOf fails on what cannot be passed over in silence: consent, an opt-out, or more than a contact holds.
func (m mapping) contactOf(row sheet.Row) (contact store.ImportedContact, err error) {
	contact.Phone, contact.ConsentSource = row.Phone, strings.TrimSpace(m.query.ConsentSource)
	change, consenting := flow.ProfileChange{Fields: flow.Values{}, AddTags: slices.Clone(m.query.Tags)}, true
	for i, cell := range row.Values {
		understood := true
		switch meaning := m.meanings[i]; {
		case meaning == consents:
			consenting, understood = yesOrNo(cell)
		case cell == "":
		case meaning == aField:
			change.Fields[m.fields[i]] = valueOf(cell)
		case meaning == theName:
			change.Name = cell
		case meaning == theTags:
			for tag := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|", r) }) {
				if tag = strings.TrimSpace(tag); tag != "" {
					change.AddTags = append(change.AddTags, tag)
				}
			}
		case meaning == consentSource:
			contact.ConsentSource = cell
		case meaning == consentTime:
			if contact.ConsentAt, err = time.Parse(time.RFC3339, cell); err != nil {
				return contact, refuseRow(row, "%s is %.40q, and must be like 2026-03-31T14:00:00Z", m.columns[i].Key, cell)
			}
		case meaning == optedOut:
			contact.OptedOut, understood = yesOrNo(cell)
		}
		if !understood {
			return contact, refuseRow(row, "%s is %.40q, and must be yes, no or empty", m.columns[i].Key, cell)
		}
	}
	if !consenting || contact.OptedOut {
		contact.ConsentSource = ""
	}
	change, problems := flow.Profile{}.Admit(change)
	if len(problems) > 0 {
		return contact, refuseRow(row, "the contact's %s: %s", cmp.Or(strings.Join(problems[0].Path, "."), "profile"), problems[0].Message)
	}
	contact.Name, contact.Fields, contact.Tags = change.Name, change.Fields, change.AddTags
	return contact, nil
}

func refuseRow(row sheet.Row, format string, args ...any) error {
	return rest.Refuse(http.StatusUnprocessableEntity, "list-row", fmt.Sprintf("line %d: %s; nobody was added", row.Line, fmt.Sprintf(format, args...)))
}

func yesOrNo(cell string) (yes, understood bool) {
	switch sheet.Key(cell) {
	case "sim", "s", "si", "yes", "y", "true", "verdadeiro", "1", "x":
		return true, true
	case "", "nao", "n", "no", "false", "falso", "0", "-":
		return false, true
	}
	return false, false
}

// valueOf is the cell's text, unless that is an object or a list as an export writes them.
func valueOf(cell string) any {
	var value any
	if (cell[0] == '{' || cell[0] == '[') && json.Unmarshal([]byte(cell), &value) == nil {
		return value
	}
	return cell
}
