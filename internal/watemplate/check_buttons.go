package watemplate

import (
	"fmt"
	"strings"
)

const (
	maxButtons = 10
	maxLabel   = 25
	maxURL     = 2000
	maxPhone   = 20
)

func (c *checker) buttons(at string, buttons []button) {
	if len(buttons) == 0 || len(buttons) > maxButtons {
		c.faultf(at, "button-count", "must have from 1 to %d buttons", maxButtons)
	}
	counts, limits := map[string]int{}, map[string]int{linkButton: 2, callButton: 1, codeButton: 1}
	// turns counts where quick replies meet other buttons.
	turns := 0
	for i, b := range buttons {
		at, kind := fmt.Sprintf("%s[%d]", at, i), strings.ToUpper(b.Type)
		if i > 0 && (kind == quickReply) != strings.EqualFold(buttons[i-1].Type, quickReply) {
			turns++
		}
		if counts[kind]++; limits[kind] > 0 && counts[kind] > limits[kind] {
			c.faultf(at, "button-limit", "a template has at most %d of type %s", limits[kind], kind)
		}
		switch kind {
		case quickReply, "FLOW":
			c.text(at+".text", b.Text, maxLabel)
		case linkButton:
			c.text(at+".text", b.Text, maxLabel)
			c.link(at, b)
		case callButton:
			c.text(at+".text", b.Text, maxLabel)
			c.text(at+".phone_number", b.Phone, maxPhone)
		case codeButton:
			c.example(at, b)
		case "OTP": // Meta writes its label
		default:
			c.faultf(at+".type", "shape", "must be QUICK_REPLY, URL, PHONE_NUMBER, COPY_CODE, FLOW or OTP")
		}
	}
	if turns > 1 {
		c.faultf(at, "button-order", "quick replies must stand together, before or after all other buttons")
	}
}

func (c *checker) link(at string, b button) {
	if !strings.HasPrefix(b.URL, "https://") && !strings.HasPrefix(b.URL, "http://") {
		c.faultf(at+".url", "url", "must start with https:// or http://")
		return
	}
	c.text(at+".url", b.URL, maxURL)
	switch count := strings.Count(b.URL, "{{"); {
	case count > 1 || count == 1 && !strings.HasSuffix(b.URL, "}}"):
		c.faultf(at+".url", "url-variable", "takes one variable at most, at its end")
	case count == 1:
		c.example(at, b)
	}
}

func (c *checker) example(at string, b button) {
	if list, isList := b.Example.([]any); b.Example == nil || b.Example == "" || isList && len(list) == 0 {
		c.faultf(at+".example", "required", "is required")
	}
}
