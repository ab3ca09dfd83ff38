package resource_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/resource"
)

func TestResolveKeepsSecretsThatAreLeftOut(t *testing.T) {
	docs := mustLoad(t, "a.yaml", edit(channelYAML, "accessToken: ${TOKEN}\n", "", "app-secret", "rotated"))
	want := both()[1:]
	want[0].(*resource.Channel).AppSecret = resource.NewSecret("rotated")

	stored := both()
	if diff := cmp.Diff(want, mustResolve(t, docs, stored)); diff != "" {
		t.Error(diff)
	}
	if !docs[0].Resource.(*resource.Channel).AccessToken.IsZero() || !cmp.Equal(stored, both()) {
		t.Error("Resolve changed its arguments")
	}
	_, err := resource.Resolve(docs, both()[:1])
	wantErrors(t, err, "a.yaml:1: accessToken: is required, as Channel/shop has no stored value")
}

func TestResolveNeedsTheFlow(t *testing.T) {
	_, err := resource.Resolve(mustLoad(t, "a.yaml", channelYAML), nil)
	wantErrors(t, err, "a.yaml:4: flow: there is no Flow/hello")
}

func TestANumberHasOneChannel(t *testing.T) {
	other := edit(channelYAML, "shop", "other")
	_, err := resource.Resolve(mustLoad(t, "b.yaml", other), both())
	wantErrors(t, err, "b.yaml:5: phoneNumberId: 001001 already belongs to Channel/shop")

	_, err = resource.Resolve(mustLoad(t, "a.yaml", bothYAML, "b.yaml", other), nil)
	wantErrors(t, err, "b.yaml:5: phoneNumberId: 001001 already belongs to Channel/shop")

	handedOver := mustLoad(t, "a.yaml", other, "b.yaml", edit(channelYAML, "001001", "2"))
	if got := mustResolve(t, handedOver, both()); len(got) != 2 {
		t.Errorf("got %v; want both channels", got)
	}
}

func TestResolveValidatesDocumentsFromNoFile(t *testing.T) {
	hello := resource.Document{Resource: both()[0]}
	_, err := resource.Resolve([]resource.Document{hello, hello, {Resource: &resource.Flow{Name: "empty"}}}, nil)
	wantErrors(t, err, "Flow/hello: name: Flow/hello is defined twice", "Flow/empty: start: ")
}
