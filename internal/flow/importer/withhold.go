package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/resource"
)

// withholdSecrets puts [MissingSecret] in the place of each credential that
// came from an export, and marks the blocks that need it.
func (j *Job) withholdSecrets() {
	withheld := map[string][]string{} // by tool
	for _, r := range j.result.Resources {
		t, is := r.(*resource.Tool)
		if !is {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(t.Secrets)) {
			if value := t.Secrets[name].Reveal(); value != MissingSecret && !j.wasGiven(value) {
				t.Secrets[name], withheld[t.Name] = resource.NewSecret(MissingSecret), append(withheld[t.Name], name)
			}
		}
	}
	for _, f := range j.flows {
		for block, called := range f.calls() {
			for _, name := range withheld[called] {
				f.Todo(block, f.placeOf(block), fmt.Sprintf("The export's credential for secrets.%s of the Tool %s was not written out.", name, called),
					"Put it there, or import again with --keep-secrets.")
			}
		}
	}
}

// wasGiven says that a secret is one of the person's own values, or a text in one that is JSON.
func (j *Job) wasGiven(secret string) bool {
	for _, given := range j.options.Values {
		if strings.TrimSpace(given) == secret || strings.Contains(given, QuoteJS(secret)) {
			return true
		}
	}
	return false
}
