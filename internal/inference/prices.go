package inference

import (
	"math"
	"slices"

	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/resource"
)

// AnyModel is the model of the price at which those without one are counted.
const AnyModel = "*"

// ListPrices hold where the business has set none. They are OpenAI's, as third
// parties quoted them in 2026. The last is high, since the limits rest on it.
func ListPrices() []*resource.ModelPrice {
	byToken := func(model string, input, cached, output float64) *resource.ModelPrice {
		return &resource.ModelPrice{Model: model, Input: input, CachedInput: &cached, Output: output}
	}
	return []*resource.ModelPrice{
		byToken("gpt-5.5", 5, 0.5, 30), byToken("gpt-5.4", 2.5, 0.25, 15), byToken("gpt-5.4-mini", 0.75, 0.075, 4.5), byToken("gpt-5.4-nano", 0.2, 0.02, 1.25),
		byToken("gpt-5", 1.25, 0.125, 10), byToken("gpt-5-mini", 0.25, 0.025, 2), byToken("gpt-5-nano", 0.05, 0.005, 0.4),
		byToken("gpt-4.1", 2, 0.5, 8), byToken("gpt-4.1-mini", 0.4, 0.1, 1.6), byToken("gpt-4o", 2.5, 1.25, 10), byToken("gpt-4o-mini", 0.15, 0.075, 0.6),
		{Model: "gpt-4o-transcribe", Input: 6, Output: 10, Minute: 0.006}, {Model: "gpt-4o-mini-transcribe", Input: 3, Output: 5, Minute: 0.003},
		{Model: "whisper-1", Minute: 0.006},
		{Model: AnyModel, Input: 3, Output: 15, Minute: 0.006},
	}
}

type price struct{ *resource.ModelPrice }

// priceOf prefers a price for the provider to one for all, and the business's own to the list's.
func (s *Service) priceOf(target llm.Target) price {
	all := slices.Concat(s.Catalog.Prices(), ListPrices())
	for _, wanted := range []llm.Target{target, {Provider: target.Provider, Model: AnyModel}, {Model: target.Model}} {
		// The default provider has no name, so its * must not come before a model's own price.
		if wanted == (llm.Target{Model: AnyModel}) {
			continue
		}
		if i := slices.IndexFunc(all, func(p *resource.ModelPrice) bool { return p.Provider == wanted.Provider && p.Model == wanted.Model }); i >= 0 {
			return price{all[i]}
		}
	}
	return price{all[slices.IndexFunc(all, func(p *resource.ModelPrice) bool { return p.Provider == "" && p.Model == AnyModel })]}
}

// of prices tokens or, where there are none, seconds. A dollar for a million tokens is a micro for one.
func (p price) of(t taken) llm.Micros {
	if t.Usage == (llm.Usage{}) {
		return llm.Dollars(p.Minute * t.seconds / 60)
	}
	cachedPrice, cached := p.Input, min(max(t.Cached, 0), max(t.Input, 0))
	if p.CachedInput != nil {
		cachedPrice = *p.CachedInput
	}
	return llm.Micros(math.Ceil(float64(max(t.Input, 0)-cached)*p.Input + float64(cached)*cachedPrice + float64(max(t.Output, 0))*p.Output))
}
