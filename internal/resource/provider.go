package resource

import (
	"slices"
	"strings"
)

// Provider is a service that runs models.
type Provider struct {
	Name    string `json:"name"`
	BaseURL string `json:"baseUrl" jsonschema_description:"Such as https://api.openai.com/v1."`
	APIKey  Secret `json:"apiKey,omitzero" jsonschema_description:"Left out, the stored value is kept."`
	API     string `json:"api,omitempty" jsonschema:"enum=responses,enum=chat,default=responses" jsonschema_description:"chat is for a provider that has only Chat Completions."`

	TranscriptionModel string `json:"transcriptionModel,omitempty" jsonschema_description:"Writes down voice notes for its agents. Without one, the default provider does."`
}

// Ref implements [Resource].
func (p *Provider) Ref() Ref { return Ref{Kind: KindProvider, Name: p.Name} }

func (p *Provider) validate() []problem {
	problems := slices.Concat(checkName("name", p.Name), checkAddress("baseUrl", p.BaseURL, "https://api.openai.com/v1"))
	if !slices.Contains([]string{"", "responses", "chat"}, p.API) {
		problems = append(problems, problemf("api", "must be responses or chat"))
	}
	return problems
}

func (p *Provider) references() []reference { return nil }
func (p *Provider) claims() []claim         { return nil }
func (p *Provider) secrets() []secretField {
	return []secretField{secretAt("apiKey", &p.APIKey).orNone()}
}
func (p *Provider) clone() Resource { return new(*p) }

// maxPrice keeps a slip of the hand from overflowing a bill.
const maxPrice = 100_000

// ModelPrice is what a model costs, in US dollars.
type ModelPrice struct {
	Name     string `json:"name"`
	Model    string `json:"model" jsonschema_description:"As agents name it. * stands for every model that has no price."`
	Provider string `json:"provider,omitempty" jsonschema_description:"The only Provider at which it holds. By default, all."`

	Input       float64  `json:"input,omitempty" jsonschema:"minimum=0" jsonschema_description:"For a million tokens."`
	CachedInput *float64 `json:"cachedInput,omitempty" jsonschema:"minimum=0" jsonschema_description:"By default, as input."`
	Output      float64  `json:"output,omitempty" jsonschema:"minimum=0"`
	Minute      float64  `json:"minute,omitempty" jsonschema:"minimum=0" jsonschema_description:"For a minute of audio, where that is what is billed."`
}

// Ref implements [Resource].
func (p *ModelPrice) Ref() Ref { return Ref{Kind: KindModelPrice, Name: p.Name} }

func (p *ModelPrice) validate() []problem {
	problems := checkName("name", p.Name)
	if strings.TrimSpace(p.Model) == "" {
		problems = append(problems, problemf("model", "is required"))
	}
	fields := []string{"input", "cachedInput", "output", "minute"}
	for i, price := range []*float64{&p.Input, p.CachedInput, &p.Output, &p.Minute} {
		if price != nil && (*price < 0 || *price > maxPrice) {
			problems = append(problems, problemf(fields[i], "must be from 0 to %d", maxPrice))
		}
	}
	return problems
}

func (p *ModelPrice) references() []reference {
	if p.Provider == "" {
		return nil
	}
	return []reference{{path: []string{"provider"}, to: Ref{Kind: KindProvider, Name: p.Provider}}}
}

func (p *ModelPrice) claims() []claim {
	return []claim{{KindModelPrice, "model", strings.TrimSuffix(p.Model+" at "+p.Provider, " at ")}}
}
func (p *ModelPrice) secrets() []secretField { return nil }
func (p *ModelPrice) clone() Resource        { return new(*p) }
