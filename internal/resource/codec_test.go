package resource_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/resource"
)

// The bytes are pinned: if they change, the next apply sees every stored
// resource as edited.
func TestEncodeAndDecode(t *testing.T) {
	specs := []string{
		`{"name":"hello","start":"greet","variables":{"count":1000000},"blocks":{"greet":{"actions":[{"send":"Olá!\nTudo bem? 🌼"},` +
			`{"send":{"text":"Choose","buttons":["One",{"id":"2","title":"Two"}]}}],"input":{}}}}`,
		`{"name":"shop","type":"whatsapp","flow":"hello","phoneNumberId":"001001","wabaId":"123456789012345678901234","messagesPerSecond":80}`,
	}
	for i, r := range both() {
		spec, secrets, err := resource.Encode(r)
		if err != nil || string(spec) != specs[i] {
			t.Fatalf("got %s, %v\nwant %s", spec, err, specs[i])
		}
		decoded, err := resource.Decode(r.Ref().Kind, spec, secrets)
		if diff := cmp.Diff(both()[i], decoded); err != nil || diff != "" || !cmp.Equal(both()[i], r) {
			t.Errorf("%s did not survive: %v\n%s", r.Ref(), err, diff)
		}
	}
	public, err := resource.Decode(resource.KindChannel, []byte(specs[1]), nil)
	if err != nil || !public.(*resource.Channel).AppSecret.IsZero() {
		t.Errorf("without secrets got %v, %v", public, err)
	}
}

func TestDecodeRefusesWhatItDoesNotKnow(t *testing.T) {
	_, err := resource.Decode("Spell", []byte(`{}`), nil)
	wantErrors(t, err, `unknown kind "Spell"`)
	_, err = resource.Decode(resource.KindFlow, []byte(`{"blocks":{"a":{"actions":[{"send":{"image":"x"}}]}}}`), nil)
	wantErrors(t, err, `decode a stored Flow: json: unknown field "image"`)
}
