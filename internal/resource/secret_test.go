package resource_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/flowai/flowai/internal/resource"
)

const secret = "EAAGs3cr3t"

func TestSecretsAreNeverPrinted(t *testing.T) {
	doc := mustLoad(t, "a.yaml", edit(channelYAML, "app-secret", secret))[0]
	channel := doc.Resource.(*resource.Channel)
	if got := channel.AppSecret.Reveal(); got != secret {
		t.Fatalf("Reveal gave %q", got)
	}

	var out bytes.Buffer
	log := zap.New(zapcore.NewCore(zapcore.NewJSONEncoder(zap.NewProductionEncoderConfig()), zapcore.AddSync(&out), zap.InfoLevel))
	unexported := struct{ channel resource.Channel }{*channel}
	for _, value := range []any{channel, *channel, channel.AppSecret, doc, unexported} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			fmt.Fprintf(&out, verb+"\n", value)
		}
		if err := json.NewEncoder(&out).Encode(value); err != nil {
			t.Fatal(err)
		}
		log.Info("value", zap.Any("value", value))
	}
	if err := resource.Export(&out, []resource.Resource{channel}); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(out.String(), secret) {
		t.Errorf("the secret shows in:\n%s", &out)
	}
}

func TestSecretsAreNeverInErrors(t *testing.T) {
	// A lone S stands for the secret.
	for _, line := range []string{
		`appSecret: "S`, `appSecret: "S\q"`, "appSecret: S: x", "appSecret:S", "appSecret:S: x", "appSecret S",
		"appSecret: *S", "appSecret: !S", "appSecret: !S x", "appSecret: &S", "appSecret: @S", "appSecret: |S",
		"appSecret: {S}", "appSecret: [S]", "appSecret: {S, S}", "appSecret: ${S", "appSecret: ${S!}", `appSecret: " S"`,
		"appSecret: S\nappSecret: S", "appSecret: S\n\tbad: [", "appSecrte: S", "  appSecret S", "S: x", "<<: {a: b,S}",
	} {
		text := "kind: Channel\nname: shop\ntype: whatsapp\nflow: hello\nphoneNumberId: 1\nwabaId: 2\n" + edit(line, "appSec", "appSec", "S", secret) + "\n"
		if _, err := load("a.yaml", text); err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("%s gave %v; want an error without the secret", line, err)
		}
	}
}
