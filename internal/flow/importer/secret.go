package importer

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/flowai/flowai/internal/resource"
)

// MissingSecret stands in a secret field whose value the export lacks, so that
// the resource can be applied before a person has it.
const MissingSecret = "replace-me"

// Secret makes a credential fit for a secret field. If it cannot be one, as
// when it is empty, it gives [MissingSecret] and false.
func Secret(value string) (secret resource.Secret, kept bool) {
	value = strings.TrimSpace(value)
	// A file would read ${NAME} from the environment of whoever applies it.
	if value == "" || value == secret.String() || strings.Contains(value, "${") || strings.ContainsFunc(value, unicode.IsControl) {
		return resource.NewSecret(MissingSecret), false
	}
	return resource.NewSecret(value), true
}

var credentialName = regexp.MustCompile(`(?i)(api|access|secret|private|auth|app|subscription|functions)[-_. ]?key|^key$|token([^s]|$)|secret([^a]|$)|passw|senha|` +
	`authori[sz]ation|(^|[-_. ])(auth|pwd|jwt|appid)$|bearer|credential|signature|cookie|chave.*api`)

// NamesCredential guesses whether a header, field or variable holds a credential.
func NamesCredential(name string) bool { return credentialName.MatchString(name) }
