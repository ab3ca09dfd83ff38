package configs_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/flowai/flowai/configs"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

func loadDemo(t *testing.T) (*resource.Flow, *resource.Channel) {
	t.Helper()
	docs, err := resource.LoadFS(configs.Demo, func(name string) (string, bool) { return "from " + name, true })
	if err != nil {
		t.Fatal(err)
	}
	all, err := resource.Resolve(docs, nil)
	if err != nil || len(all) != 2 {
		t.Fatalf("got %v, %v; want a flow and a channel", all, err)
	}
	return all[0].(*resource.Flow), all[1].(*resource.Channel)
}

func TestDemoChannel(t *testing.T) {
	_, c := loadDemo(t)
	got := strings.Join([]string{c.Name, c.AccessToken.Reveal(), c.AppSecret.Reveal(), c.VerifyToken.Reveal()}, "; ")
	if want := "demo; from DEMO_ACCESS_TOKEN; from DEMO_APP_SECRET; from DEMO_VERIFY_TOKEN"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDemoConversation(t *testing.T) {
	demo, _ := loadDemo(t)
	f, problems := flow.Compile(demo.Definition)
	if problems != nil {
		t.Fatal(problems)
	}
	typed := func(text string) flow.Input { return flow.Input{Type: "text", Text: text} }
	tapped := func(id, title string) flow.Input { return flow.Input{Type: "interactive", Choice: id, Text: title} }

	saved := []byte("null")
	for _, step := range []struct {
		input flow.Input
		want  string
	}{
		{typed("oi"), "Ipê Amarelo. 🌼|Como posso ajudar?"},
		{typed("qual o preço?"), "não entendi. Toque em um botão"},
		{flow.Input{Type: "audio"}, "só entendo texto"},
		{typed("HORÁRIOS"), "das 8h às 18h"},
		{tapped("agendar", "Agendar consulta"), "Qual é o seu nome?"},
		{tapped("horarios", "Horários e endereço"), "Preciso do nome"},
		{typed("123"), "Preciso do nome"},
		{typed(" João d'Ávila "), "João d'Ávila, qual período"},
		{typed("amanhã"), "Digite 1 para manhã"},
		{tapped("Tarde", "Tarde"), "consulta à tarde para João d'Ávila"},
		{typed("1"), "João d'Ávila, qual período"},
		{typed("de manha"), "consulta de manhã"},
		{typed("3"), "Até logo, João d'Ávila!"},
		{typed("oi de novo"), "Como posso ajudar?"},
		{tapped("sair", "Encerrar"), "Até logo!"},
	} {
		var state *flow.State
		if err := json.Unmarshal(saved, &state); err != nil {
			t.Fatal(err)
		}
		turn, err := f.Run(state, flow.Event{Input: step.input})
		var texts []string
		for _, m := range turn.Messages {
			texts = append(texts, m.Text)
		}
		if got := strings.Join(texts, "|"); err != nil || !strings.Contains(got, step.want) {
			t.Fatalf("%+v gave %q, %v; want %q", step.input, got, err, step.want)
		}
		if saved, err = json.Marshal(turn.State); err != nil {
			t.Fatal(err)
		}
	}
	if string(saved) != "null" {
		t.Errorf("the session is still open: %s", saved)
	}
}
