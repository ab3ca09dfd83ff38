//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/configs"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

// A step is what the customer does on every channel, and what must come of it.
type step struct {
	// One of these three.
	say, tap string
	photo    []byte

	// words are among those of the replies, which must have the same on every channel.
	words string
	// kinds, if given, are those of the replies on WhatsApp, Instagram and the web chat.
	kinds [3]string
}

// stageURL is the address that flowai is told it has, and so needs no allowedOrigins. Nothing calls it.
const stageURL = siteOrigin

// A stage is one installation with a customer on each channel, in the order of step.kinds.
type stage struct {
	*world
	channels [3]string
	parties  [3]party
}

// newStage starts flowai with the resources applied. WhatsApp's customer has
// no phone to show, like the other two.
func newStage(w *igWorld, channels [3]string, documents ...string) stage {
	w.t.Helper()
	w.env = append(w.env, "FLOWAI_PUBLIC_URL="+stageURL)
	w.apply(documents...)
	gateway := w.start("all")
	guest := w.visitor(channels[2])
	return stage{w.world, channels, [3]party{
		whatsAppParty{w.customerOf(channels[0], sandbox.Customer{UserID: "BR.77", Name: "Ana"})},
		instagramParty{w.followerOf(channels[1], instagram.Customer{ID: "5500000000000077", Name: "Ana", Username: "ana"})},
		webchatParty{guest, guest.connect(gateway)},
	}}
}

// play takes each step on all the channels at once, and then compares the record with what each party got.
func (s stage) play(steps ...step) {
	s.t.Helper()
	var read [3]int
	for _, step := range steps {
		for _, p := range s.parties {
			switch {
			case step.photo != nil:
				p.sendPhoto(step.photo)
			case step.tap != "":
				tapLatest(s.world, p, step.tap)
			default:
				p.say(step.say)
			}
		}
		s.settle()
		var replies [3][]bubble
		for i, p := range s.parties {
			replies[i] = p.bubbles()[read[i]:]
			read[i] += len(replies[i])
		}
		s.check(step, replies)
	}
	for i, p := range s.parties {
		var ids []string
		for _, b := range p.bubbles() {
			ids = append(ids, b.id)
		}
		const ofChannel = "messages JOIN chats ON chats.id = chat_id WHERE chats.channel = $1"
		id := [3]string{"provider_id", "CASE WHEN type = 'reaction' THEN '' ELSE provider_id END", "messages.id"}[i]
		equal(s.t, "the replies stored for "+s.channels[i],
			s.query("SELECT "+id+" FROM "+ofChannel+" AND direction = 'out' AND status <> 'failed' ORDER BY seq", s.channels[i]), ids)
		equal(s.t, "the messages stored for "+s.channels[i], s.count(ofChannel, s.channels[i]), len(steps)+len(ids))
	}
	s.expectNoDeadLetters()
}

func (s stage) check(step step, replies [3][]bubble) {
	s.t.Helper()
	for i, bubbles := range replies {
		what := fmt.Sprintf("on %s, the reply to %q", s.channels[i], step.say+step.tap)
		if step.kinds[i] != "" {
			var kinds []string
			for _, b := range bubbles {
				kinds = append(kinds, b.kind)
			}
			equal(s.t, what, strings.Join(kinds, " "), step.kinds[i])
		}
		if step.photo != nil { // its address differs from channel to channel
			j := slices.IndexFunc(bubbles, func(b bubble) bool { return b.fetch != nil })
			if j < 0 || !bytes.Equal(bubbles[j].fetch(), step.photo) {
				s.t.Fatalf("%s does not bring the photo back", what)
			}
			bubbles[j].lines[0] = ""
		}
		contains(s.t, what, wordsOf(bubbles), step.words)
		equal(s.t, what+", beside "+s.channels[0]+"'s", wordsOf(bubbles), wordsOf(replies[0]))
	}
}

func TestTheDemoIsTheSameConversationOnEveryChannel(t *testing.T) {
	w := newEmptyWorld(t, sqlite, allowLoopback, "DEMO_ACCESS_TOKEN=wa-token", "DEMO_APP_SECRET="+appSecret, "DEMO_VERIFY_TOKEN="+verifyToken,
		"DEMO_INSTAGRAM_ACCESS_TOKEN=ig-token", "DEMO_INSTAGRAM_APP_SECRET="+igAppSecret).withInstagram()
	w.numbers = []sandbox.Number{{Channel: "demo", PhoneNumberID: "100000000000001", WabaID: "200000000000001", AccessToken: "wa-token", AppSecret: appSecret}}
	w.accounts = []instagram.Account{{Channel: "demo-instagram", ID: "17840000000000001", AccessToken: "ig-token", AppSecret: igAppSecret}}
	clinic := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", "application/json")
		fmt.Fprint(out, `{"protocolo": "IPE-9", "vagas": [
			{"id": 1, "hora": "08:30", "medico": "Dra. Helena", "preco": 180}, {"id": 2, "hora": "09:15", "medico": "Dr. Caio", "preco": 220}]}`)
	}))
	t.Cleanup(clinic.Close)

	files, err := fs.Glob(configs.Demo, "demo/*.yaml")
	w.must(err)
	var documents []string
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, ".test.yaml") }) {
		document, err := fs.ReadFile(configs.Demo, name)
		w.must(err)
		documents = append(documents, strings.ReplaceAll(string(document), "https://agenda.ipe-amarelo.example", clinic.URL))
	}
	newStage(w, [3]string{"demo", "demo-instagram", "demo-site"}, documents...).play(
		step{say: "Oi", words: "Como posso ajudar? Agendar consulta Minha consulta Confirmar ou cancelar"},
		step{tap: "Agendar consulta", words: "Para qual dia?"},
		step{say: "2", words: "08:30 Dra. Helena, R$ 180,00 09:15"},
		step{tap: "09:15", words: "nome completo"},
		step{say: "Rita d'Ávila", words: "Qual é o CPF?"},
		step{say: "529.982.247-26", words: "Esse CPF não confere"},
		step{say: "529.982.247-25", words: "data de nascimento"},
		step{say: "21/04/1990", words: "Rita d'Ávila, com Dr. Caio"},
		step{say: "pode marcar", words: "Seu protocolo é IPE-9"},
		step{say: "DUVIDAS", words: "Escolha um assunto"},
		step{tap: "Endereço", words: "Rua dos Ipês, 120 -23.55,-46.63"},
		step{tap: "Pode marcar", words: "Essa opção é de uma mensagem anterior"},
		step{say: "3", words: "Escolha um assunto"},
		step{tap: "Convênios", words: "Ver coberturas https://ipe-amarelo.example/convenios"},
		step{say: "me liguem", words: "Qual é o seu telefone"},
		step{say: "(21) 98765-4321", words: "qual é o assunto?"},
		step{say: "Resultado de exame", words: "Anotado!"},
		step{tap: "Encerrar", words: "Até logo!"},
	)
}

// showcaseFlow sends the content that the customer names. The files at its addresses are never fetched.
const showcaseFlow = `
kind: Flow
name: showcase
start: show
blocks:
  show:
    actions:
      - {when: input.choice != "", send: "chose {{ input.choice }}"}
      - {when: input.text == "long", send: '{{ repeat("ação ", 900) }}fim'}
      - {when: input.text == "image", send: {text: Look, media: {kind: image, url: "https://shop.example/a.png"}}}
      - {when: input.text == "video", send: {media: {kind: video, url: "https://shop.example/a.mp4"}}}
      - {when: input.text == "document", send: {text: Sign, media: {kind: document, url: "https://shop.example/a.pdf"}}}
      - {when: input.text == "voice", send: {media: {kind: audio, url: "https://shop.example/a.ogg", voice: true}}}
      - {when: input.text == "sticker", send: {media: {kind: sticker, url: "https://shop.example/a.webp"}}}
      - {when: input.text == "link", send: {text: Pay here, link: {title: Open, url: "https://shop.example/pay"}, expires: 1h}}
      - {when: input.text == "place", send: {location: {latitude: -23.5, longitude: -46.6, name: Shop, address: Main St}}}
      - {when: input.text == "contacts", send: {text: Call, contacts: [{name: Lia Prado, phone: "+55 11 5550-0120", email: lia@shop.example}]}}
      - {when: input.text == "pix", send: {text: Copy, pix: "{{ '000201' }}"}}
      - when: input.text == "order"
        send: {text: Pay, pix: {code: "{{ '000201' }}", amount: 49.9, item: Cake, merchant: Shop, key: pix@shop.example}}
      - when: input.text == "buttons"
        send: {header: Sizes, text: Which?, footer: Free delivery, buttons: [{id: s, title: Small}, {id: l, title: Large}]}
      - when: input.text == "list"
        send: {text: When?, buttons: [{id: am, title: Early in the morning ☀️, description: "Until 9"}, {id: pm, title: Later}]}
      - when: input.text == "many"
        send: {text: Letter?, buttons: [A, B, C, D, E, F, G, H, I, J, K, L, M, Nn]}
      - when: input.text == "cards"
        send:
          cards:
            - {title: Basic, text: Cheap, imageUrl: "https://shop.example/b.png", buttons: [{id: basic, title: The first}]}
            - {title: Full, text: Dear, link: {title: Details, url: "https://shop.example/f"}}
            - {title: Other, text: Ask us, buttons: [{id: other, title: The last}]}
      - {when: input.text == "react", send: {reaction: 👍}}
      - when: input.media != nil
        send: {text: Yours, quote: true, media: {kind: "{{ input.media.kind }}", fileId: "{{ input.media.fileId }}"}}
    input: {}
    next: show`

func TestEachKindOfContentArrivesWholeOnEveryChannel(t *testing.T) {
	w := newEmptyWorld(t, postgres).withInstagram()
	var photo bytes.Buffer
	w.must(png.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8))))
	newStage(w, [3]string{shop, gram, site}, showcaseFlow, channel(w.addNumber(shop), "showcase"),
		igChannel(w.addAccount(gram, instagramLogin), "showcase"), webchatChannel(site, "showcase"),
	).play(
		step{say: "long", words: strings.Repeat("ação ", 900) + "fim", kinds: [3]string{"text text", "text text text text text text text", "text"}},
		step{say: "image", words: "https://shop.example/a.png Look", kinds: [3]string{"image", "image text", "image"}},
		step{say: "video", words: "https://shop.example/a.mp4", kinds: [3]string{"video", "video", "video"}},
		step{say: "document", words: "https://shop.example/a.pdf Sign", kinds: [3]string{"document", "file text", "document"}},
		step{say: "voice", words: "https://shop.example/a.ogg", kinds: [3]string{"audio", "text", "audio"}},
		step{say: "sticker", words: "https://shop.example/a.webp", kinds: [3]string{"sticker", "text", "sticker"}},
		step{say: "link", words: "Pay here Open https://shop.example/pay", kinds: [3]string{"cta_url", "button", "interactive"}},
		step{say: "place", words: "Shop Main St -23.5,-46.6", kinds: [3]string{"location", "text", "location"}},
		step{say: "contacts", words: "Call Lia Prado +55 11 5550-0120 lia@shop.example", kinds: [3]string{"text contacts", "text text", "contacts"}},
		step{say: "pix", words: "Copy 000201", kinds: [3]string{"text text", "text text", "interactive"}},
		step{say: "order", words: "Pay Cake: R$ 49,90 Shop 000201", kinds: [3]string{"order_details", "text text", "interactive"}},
		step{say: "buttons", words: "Sizes Which? Free delivery Small Large", kinds: [3]string{"button", "text", "interactive"}},
		step{tap: "Large", words: "chose l"},
		step{say: "list", words: "When? Early in the morning ☀️ Until 9 Later", kinds: [3]string{"list", "text", "interactive"}},
		step{tap: "Early in", words: "chose am"},
		step{say: "many", words: "Letter? A B C D E F G H I J K L M Nn", kinds: [3]string{"text", "text", "interactive"}},
		step{say: "14", words: "chose Nn"},
		step{say: "cards", words: "b.png Basic Cheap The first Full Dear Details https://shop.example/f Other Ask us The last", kinds: [3]string{"button cta_url button", "generic", "interactive"}},
		step{tap: "The last", words: "chose other"},
		step{say: "react", words: "👍", kinds: [3]string{"reaction", "reaction", "text"}},
		step{photo: photo.Bytes(), words: "Yours", kinds: [3]string{"image", "image text", "image"}},
	)
}
