package sheet

import "fmt"

// Cause names why a list is refused, for programs and translations.
type Cause string

// The causes.
const (
	TooLarge      Cause = "list-too-large"
	Incomplete    Cause = "list-incomplete"
	WrongFormat   Cause = "list-format"
	Malformed     Cause = "list-malformed"
	Empty         Cause = "list-empty"
	NoPhoneColumn Cause = "list-phone-column"
	WrongOption   Cause = "list-option"
)

// Error refuses a whole list, and says what to do about it.
type Error struct {
	Cause   Cause
	Message string
	// Columns are those to choose from, with NoPhoneColumn.
	Columns []Column
}

func (e *Error) Error() string { return e.Message }

func refuse(cause Cause, format string, args ...any) *Error {
	return &Error{Cause: cause, Message: fmt.Sprintf(format, args...)}
}

func errTooLarge() error {
	return refuse(TooLarge, "the file is over %d MB; split the list, or remove columns", MaxBytes>>20)
}

func errTooManyRows() error {
	return refuse(TooLarge, "the list has more than 1,000,000 rows; split it")
}

func errFormat(what string) error {
	return refuse(WrongFormat, "the file is %s; open it in a spreadsheet and save it as XLSX or CSV", what)
}
