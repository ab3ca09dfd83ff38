package resource

import (
	"fmt"
	"maps"
	"slices"

	"github.com/flowai/flowai/internal/tool"
)

const secretsField = "secrets"

// Tool is a named HTTP call.
type Tool struct {
	Name string `json:"name"`
	tool.Definition
	Secrets map[string]Secret `json:"secrets,omitempty" jsonschema_description:"The values of {{ secrets.name }}. One that is left out keeps its stored value."`
}

// Ref implements [Resource].
func (t *Tool) Ref() Ref { return Ref{Kind: KindTool, Name: t.Name} }

// Compile returns the tool ready to call, with the secrets that t has.
func (t *Tool) Compile() (*tool.Tool, error) {
	secrets := make(map[string]string, len(t.Secrets))
	for name, secret := range t.Secrets {
		secrets[name] = secret.Reveal()
	}
	compiled, found := tool.Compile(t.Definition, secrets)
	if len(found) > 0 {
		return nil, fmt.Errorf("%s: %s", t.Ref(), problem{found[0].Path, found[0].Message})
	}
	return compiled, nil
}

func (t *Tool) validate() []problem {
	problems := checkName("name", t.Name)
	_, found := tool.Compile(t.Definition, nil)
	for _, p := range found {
		problems = append(problems, problem{path: p.Path, message: p.Message})
	}
	if len(found) > 0 {
		return problems // a placeholder may have gone unread
	}
	used := t.SecretNames()
	for _, name := range slices.Sorted(maps.Keys(t.Secrets)) {
		if !slices.Contains(used, name) {
			problems = append(problems, problemf(secretsField, "the secret%s is in no placeholder: use it as {{ secrets.name }}, or remove it", mention(name)))
		}
	}
	return problems
}

func (t *Tool) references() []reference { return nil }
func (t *Tool) claims() []claim         { return nil }

func (t *Tool) secrets() []secretField { return placeholderSecrets(t.SecretNames(), &t.Secrets) }

// placeholderSecrets goes by the names in placeholders, which an export keeps.
func placeholderSecrets(names []string, values *map[string]Secret) []secretField {
	var fields []secretField
	for _, name := range names {
		fields = append(fields, secretField{path: []string{secretsField, name}, value: (*values)[name], set: func(s Secret) {
			if *values == nil {
				*values = map[string]Secret{}
			}
			if (*values)[name] = s; s.IsZero() {
				delete(*values, name)
			}
		}})
	}
	return fields
}

func (t *Tool) clone() Resource {
	copied := *t
	copied.Secrets = maps.Clone(t.Secrets)
	return &copied
}
