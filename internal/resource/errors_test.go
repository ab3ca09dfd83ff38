package resource_test

import "testing"

func TestFaultsHaveFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"kind: Flow", "kind: Robot", `1: unknown kind "Robot"`},
		{"kind: Flow", "", "2: a resource is a map with a kind"},
		{"name: hello", "name: olá mundo", "2: name: must be up to 64"},
		{"start: greet", "", "1: start: the name of a block is required"},
		{"start: greet", "start: greet\u00a0", `3: start: there is no block "greet\u00a0" (this line has a non-breaking space`},
		{"start: greet", "start: [greet]", "3: start: must be text"},
		{"start: greet", "start: greet\nstart: greet", `4: duplicate key "start": it is already on line 3`},
		{"1000000", "01310100", "4: variables.count: 01310100 would not keep its digits"},
		{"1000000", "089", "4: variables.count: 089 would not"},
		{"1000000", "+5511900000001", "4: variables.count: +5511900000001 would not"},
		{"1000000", "12345678901234567890", "4: variables.count: 12345678901234567890 would not"},
		{"Olá!", "Ol\xe1!", "9: this is not UTF-8"},
		{"Olá!", "{{ cuont }}", "8: blocks.greet.actions.0.send.text: `cuont`: unknown variable"},
		{"title: Two", "title: Two, url: x", `11: blocks.greet.actions.1.send.buttons.1: unknown field "url": the fields here are id, title`},
		{"    input: {}", "      - send: {{ count }}", "12: "},
		{"    input: {}", "      - send: Total: 3", "12: not valid YAML"},
		{"input: {}", "input:", "12: blocks.greet.input: has no value"},
		{"input: {}", "input: true", "12: blocks.greet.input: must be a map"},
		{"input: {}", "next: menu", `12: blocks.greet.next: there is no block "menu"`},
		{"input: {}", "type: agent", "6: blocks.greet.agent: the name of an agent is required"},
		{"type: whatsapp", "type: telegram", "16: type: must be whatsapp, instagram or webchat"},
		{"type: whatsapp", "type: whatsapp\naccountId: 1", "17: accountId: is not for a channel of type whatsapp"},
		{`"001001"`, "1.06540352242922E+14", "18: phoneNumberId: must be digits only"},
		{`"001001"`, "${TOKEN}", "18: phoneNumberId: must be the id itself"},
		{"${TOKEN}", "${UNSET}", "20: accessToken: the environment variable UNSET is unset or empty"},
		{"${TOKEN}", "${EMPTY}", "20: accessToken: the environment variable EMPTY is unset or empty"},
		{"${TOKEN}", "${PASTED}", "20: accessToken: the environment variable PASTED has a line break"},
		{"${TOKEN}", "${TOKEN:-x}", "20: accessToken: to read the environment"},
		{"${TOKEN}", "", "20: accessToken: has no value"},
		{`verifyToken: "0123"`, "messagesPerSecond: 0", "22: messagesPerSecond: must be at least 1"},
		{`verifyToken: "0123"`, "messagesPerSecond: 1.000", "22: messagesPerSecond: must be a whole number"},
	} {
		t.Run(c.new, func(t *testing.T) {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				_, err := load("a.yaml", edit(edit(bothYAML, c.old, c.new), "\n", lineEnd))
				wantErrors(t, err, "a.yaml:"+c.want)
			}
		})
	}
}

func TestAllFaultsAreReportedTogether(t *testing.T) {
	_, err := load(
		"a.yaml", "kind: [\n---\n"+edit(channelYAML, "flow:", "flows:", "${TOKEN}", "${UNSET}"),
		"b.yaml", bothYAML,
		"c.json", "{\n\"kind\": \"Flow\",\n}",
		"d.json", "[\n7,\n{\"kind\": \"Flow\", \"name\": \"x\",\n\"name\": \"y\",\n\"start\": \"a\"}]",
	)
	wantErrors(t, err,
		"a.yaml:1: not valid YAML",
		"a.yaml:3: flow: is required",
		`a.yaml:6: unknown field "flows"`,
		"a.yaml:9: accessToken: the environment variable UNSET",
		"b.yaml:15: name: Channel/shop is already defined at a.yaml:3",
		"c.json:3: not valid JSON",
		"d.json:2: a resource is a map",
		`d.json:4: duplicate key "name"`,
		`d.json:5: start: there is no block "a"`,
	)
}
