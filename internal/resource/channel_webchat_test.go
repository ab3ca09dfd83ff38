package resource_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

func TestAWebChatsOriginsAndLookAreChecked(t *testing.T) {
	for fields, want := range map[string]string{
		`allowedOrigins: ["https://shop.example", "https://*.shop.example", "http://[::1]:3000", "*"]`: "",
		`widget: {title: Olá, color: "#0B57d0", language: pt}`:                                         "",

		`allowedOrigins: ["https://a.example", "https://shop.example/"]`: "allowedOrigins.1: must be like https://shop.example",
		`allowedOrigins: [shop.example]`:                                 "must be like",
		`allowedOrigins: ["https://*shop.example"]`:                      "must be like",
		`allowedOrigins: ["https://shop.example:443"]`:                   "must leave out the default port",
		`widget: {color: "red;display:none"}`:                            "widget.color: must be like",
		`widget: {language: es}`:                                         "must be pt or en",
		`widget: {title: ` + strings.Repeat("é", 81) + `}`:               "at most 80 characters",
	} {
		docs, err := load("site.yaml", flowYAML+"---\n{kind: Channel, name: site, type: webchat, flow: hello, "+fields+"}")
		if err == nil {
			_, err = resource.Resolve(docs, nil)
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}

func TestOnlyTheAllowedOriginsMatch(t *testing.T) {
	channel := resource.Channel{AllowedOrigins: []string{"https://shop.example", "https://*.clinic.example"}}
	for origin, want := range map[string]bool{
		"https://shop.example": true, "https://www.clinic.example": true, "https://a.b.clinic.example": true,
		"http://shop.example": false, "https://shop.example:8443": false, "https://shop.example.other.example": false,
		"https://clinic.example": false, "https://myclinic.example": false, "http://www.clinic.example": false, "null": false,
	} {
		if got := channel.AllowsOrigin(origin); got != want {
			t.Errorf("%s: got %t", origin, got)
		}
	}
}
