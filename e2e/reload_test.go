//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

func TestDevReloadsOnSaveAndKeepsTheLastGoodVersion(t *testing.T) {
	w := newEmptyWorld(t, sqlite, embeddedRedis, "FLOWAI_HTTP_ADDR="+testserver.FreeAddr(t))
	bot, output := t.TempDir(), filepath.Join(t.TempDir(), "output")
	save := func(actions string) {
		w.must(os.WriteFile(filepath.Join(bot, "bot.yaml"), []byte(`
kind: Flow
name: hello
start: a
blocks:
  a: {actions: [`+actions+`], input: {}, next: a}
---
{kind: Channel, name: shop, type: whatsapp, flow: hello, phoneNumberId: "1", wabaId: "2", accessToken: "${T}", appSecret: "${S}", verifyToken: "${V}"}
`), 0o600))
	}
	shows := func(text string) {
		w.eventually("dev to say "+text, func() bool {
			said, _ := os.ReadFile(output)
			return strings.Contains(string(said), text)
		})
	}
	chat := func() string {
		cmd := w.command("chat")
		cmd.Stdin = strings.NewReader("hi\n")
		said, err := cmd.Output()
		w.must(err)
		return string(said)
	}

	save("{send: first version}")
	file, err := os.Create(output)
	w.must(err)
	defer file.Close()
	dev := w.command("dev", bot)
	dev.Stdout, dev.Stderr = file, file
	w.must(dev.Start())
	defer func() {
		w.must(dev.Process.Signal(os.Interrupt))
		w.must(dev.Wait())
	}()
	shows("flowai chat")
	contains(t, "the chat", chat(), "first version")

	save("{sned: a typo}")
	shows(`bot.yaml:6: blocks.a.actions.0: unknown field "sned"`)
	contains(t, "the chat after a bad save", chat(), "first version")

	save("{send: the second version}")
	shows("Reloaded Flow/hello.")
	contains(t, "the same customer's chat", chat(), "the second version")
}
