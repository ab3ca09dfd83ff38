import { expect } from "@playwright/test";
import { Balancer } from "./support/balancer";
import { admin, ana, clinic, Desk } from "./support/desk";
import { test } from "./support/fixtures";
import { callAPI, logIn } from "./support/people";
import { mp3, pdf, png } from "./support/samples";
import { WhatsAppCustomer } from "./support/whatsapp";

const markup = "<img src=x onerror=alert(1)>";
const reminder = {
  name: "retomada",
  language: "pt_BR",
  category: "UTILITY",
  components: [{ type: "BODY", text: "Oi {{1}}, podemos continuar?", example: { body_text: [["Ana"]] } }],
};

test.use({ reducedMotion: "reduce" });

test("an attendant does a day's work with WhatsApp customers", async ({ installation, page, anotherPage }) => {
  const dev = await installation.serve("dev", clinic);
  await Promise.all([installation.addUser(ana), installation.addUser(admin)]);
  const network = new Balancer([dev]);
  await network.open();
  const customer = (name: string, phone: string) => new WhatsAppCustomer(installation, dev, name, phone);
  const joao = customer("João Conceição", "5511955500101");
  const desk = new Desk(page);
  const alert = desk.conversation.getByRole("alert");
  // A headless page always has the focus, and shows no notification.
  await page.addInitScript(() => {
    document.hasFocus = () => false;
    const record = (line: string) => sessionStorage.setItem("calls", `${sessionStorage.getItem("calls")}\n${line}`);
    function Recorded(title: string) {
      record(title);
    }
    Object.assign(window, { Notification: Object.assign(Recorded, { permission: "granted" }) });
    OscillatorNode.prototype.start = () => record("a sound");
    OscillatorNode.prototype.stop = () => {};
  });

  try {
    await logIn(page, network.url, ana);
    await desk.goOnline();

    await test.step("a new ticket calls the attendant", async () => {
      await joao.say("Preciso remarcar a avaliação");
      await expect(page).toHaveTitle(/^\(1\) /);
      await expect.poll(() => page.evaluate(() => sessionStorage.calls)).toMatch(/a sound\nNew ticket: João Conceição/);
      await desk.open("João");
      await expect(page).not.toHaveTitle(/^\(/);
      await expect(desk.conversation.getByRole("timer")).toContainText("left");
    });

    await test.step("a canned reply, a quote and a private note", async () => {
      await desk.field.pressSequentially("/ol");
      await expect(page.getByRole("option")).toHaveCount(1);
      await desk.field.press("Enter");
      await expect(desk.field).toHaveValue("Olá, João! Aqui é Ana.");
      await desk.field.press("Enter");
      await expect(desk.bubble("Aqui é Ana").getByRole("img", { name: "Read" })).toBeVisible();
      // The build rewrites light-dark(), and every such colour is lost if it does so wrongly.
      await expect(desk.bubble("Preciso remarcar").locator("[data-rich]")).toHaveCSS(
        "background-color",
        "rgb(255, 255, 255)",
      );

      await desk.field.press("Alt+o");
      await desk.say("Já faltou duas vezes");
      await desk.say("Confirmar na véspera");
      await expect(desk.bubble("Private note")).toContainText(["Já faltou duas vezes", "Confirmar na véspera"]);

      const quote = await joao.say("Pode ser sexta?");
      await desk.bubble("Pode ser sexta?").getByRole("button", { name: "Quote this message" }).click();
      await desk.say("Pode, às 9h.");
      await expect.poll(async () => (await joao.received()).at(-1)).toMatchObject({ text: "Pode, às 9h.", quote });
      await expect(desk.bubble("Pode, às 9h.")).toContainText("Pode ser sexta?");
      expect(JSON.stringify(await joao.received())).not.toMatch(/faltou|véspera/);
    });

    await test.step("a draft with dropped and pasted files survives a reload", async () => {
      await desk.field.fill("Segue o preparo");
      await desk.give("drop", "vazio.txt", "text/plain", Buffer.alloc(0));
      await expect(alert).toHaveText("The file vazio.txt was not attached. It is empty.");
      await desk.give("drop", "preparo.pdf", "application/pdf", pdf);
      await expect(page.getByRole("button", { name: "Remove preparo.pdf" })).toBeVisible();
      await desk.give("paste", "mapa.png", "image/png", png);
      await expect(page.getByRole("button", { name: "Remove mapa.png" })).toBeVisible();
      await page.reload();
      await expect(desk.field).toHaveValue("Segue o preparo");
      await desk.field.press("Enter");
      await expect
        .poll(async () => (await joao.received()).slice(-2))
        .toMatchObject([{ type: "document", text: "Segue o preparo" }, { type: "image" }]);
    });

    await test.step("a refused reply stays in the box, with the reason", async () => {
      const long = "a".repeat(16_001);
      await desk.say(long);
      await expect(alert).toHaveText("Not sent: a message has at most 16,000 characters.");
      await expect(desk.field).toHaveValue(long);
    });

    await test.step("what is said on both sides of an outage arrives once", async () => {
      network.setDown(true);
      await desk.say("Ainda está aí?");
      await joao.say("Estou sem sinal");
      await expect(page.getByText("Reconnecting…")).toBeVisible();
      await expect(desk.bubble("Ainda está aí?").getByRole("img", { name: "Sending" })).toBeVisible();
      network.setDown(false);
      await expect(desk.bubble("Estou sem sinal")).toBeVisible();
      await expect(desk.bubble("Ainda está aí?").getByRole("img", { name: "Read" })).toBeVisible();
      await expect(page.getByText("Reconnecting…")).toBeHidden();
      expect((await joao.received()).filter(({ text }) => text === "Ainda está aí?")).toHaveLength(1);
    });

    await test.step("markup stays text, and audio plays", async () => {
      const prankster = customer(`Zé ${markup}`, "5511955500102");
      await prankster.say(`<b>oi</b> ${markup}`);
      await prankster.sendFile("document", new File([pdf], `${markup}.pdf`, { type: "application/pdf" }));
      await prankster.sendFile("audio", new File([mp3(1)], "voz.mp3", { type: "audio/mpeg" }), { voice: true });
      await desk.open(`Zé ${markup}`);
      await expect(desk.bubble(`<b>oi</b> ${markup}`)).toBeVisible();
      await expect(desk.log.getByRole("link", { name: `${markup}.pdf` })).toBeVisible();
      await expect(page.locator("img[src=x]")).toHaveCount(0);
      await desk.log.locator("audio").evaluate((audio: HTMLAudioElement) => audio.play());
      await expect(desk.log.locator("audio")).toHaveJSProperty("ended", true);
    });

    await test.step("a failure gives its reason, and is tried again with its quote", async () => {
      const rita = customer("Rita Prado", "5511955500103");
      await rita.send("text", { body: "Bom dia" });
      await desk.open("Rita");
      await desk.say("Bom dia, Rita!");
      const failed = desk.bubble("Bom dia, Rita!").first();
      await expect(failed).toContainText("Not delivered: the 24 hours have passed");
      await rita.say("Alô?");
      await failed.getByRole("button", { name: "Try again" }).click();
      await expect(desk.bubble("Bom dia, Rita!").nth(1).getByRole("img", { name: "Read" })).toBeVisible();

      // The sandbox never saw her first message, so it refuses whatever quotes it: the copy too.
      await desk.bubble("Bom dia").first().getByRole("button", { name: "Quote this message" }).click();
      await desk.say("Em que posso ajudar?");
      const quoting = desk.bubble("Em que posso ajudar?");
      await quoting.getByRole("button", { name: "Try again" }).click();
      await expect(quoting).toHaveText([/Bom dia.*Not delivered/, /Bom dia.*Not delivered/]);
      await page.reload();
      await expect(failed).toContainText("Not delivered");
      await expect(failed.getByRole("button", { name: "Try again" })).toBeHidden();
    });

    await test.step("a closed window leads to the templates", async () => {
      const office = await anotherPage();
      await logIn(office, `${dev.url}/account`, admin);
      await callAPI(office, "POST", "/channels/whatsapp/templates", reminder);
      const templates = () => callAPI(office, "GET", "/channels/whatsapp/templates");
      await expect.poll(templates).toMatchObject({ items: [{ status: "APPROVED" }] });
      const caio = customer("Caio Mendes", "5511955500104");
      await caio.send("text", { body: "Tem horário?" }, { at: Date.now() - 25 * 3_600_000 });
      await desk.open("Caio");
      await expect(desk.conversation).toContainText("The reply window has closed");
      await desk.conversation.getByRole("button", { name: "Choose a template" }).click();
      await desk.choose("Template", "retomada");
      await desk.dialog.getByLabel("Value {{1}}").fill("Caio");
      await expect(desk.dialog).toContainText("Oi Caio, podemos continuar?");
      await desk.dialog.getByRole("button", { name: "Send template" }).click();
      await expect(desk.bubble("Oi Caio, podemos continuar?").getByRole("img", { name: "Read" })).toBeVisible();
      await caio.say("Podemos");
      await expect(desk.field).toBeVisible();
    });

    await test.step("search ignores accents, and finds a message beyond the latest page", async () => {
      await Promise.all(Array.from({ length: 55 }, (_, count) => joao.say(`mensagem ${count}`)));
      await expect(desk.row("João").getByRole("img", { name: "55 unread" })).toBeVisible();
      await page.getByRole("searchbox").fill("conceicao");
      await expect(desk.row("+55 11 95550-0101").locator("mark")).toHaveText("Conceição");
      await page.getByRole("searchbox").fill("AVALIACAO");
      await desk.row("avaliação").click();
      await expect(desk.bubble("Preciso remarcar a avaliação")).toBeInViewport();
      await page.getByRole("searchbox").press("Escape");
    });

    await test.step("an edited field keeps its type", async () => {
      const { contacts } = await callAPI<{ contacts: { id: string }[] }>(page, "GET", "/search?q=joao");
      const path = `/contacts/${contacts[0]?.id}`;
      await callAPI(page, "PATCH", path, { fields: { visits: 2 } });
      await page.reload();
      await desk.contact.getByLabel("visits").fill("3");
      await page.keyboard.press("Enter");
      await expect.poll(() => callAPI(page, "GET", path)).toMatchObject({ fields: { visits: 3 } });
    });

    await test.step("a ticket is put on hold, and all are closed at once", async () => {
      await desk.field.press("Alt+m");
      await expect(desk.dialog.getByRole("combobox", { name: "Queue" })).toBeFocused();
      await page.keyboard.press("Escape");
      await expect(desk.field).toBeFocused();
      await desk.field.press("Alt+z");
      await desk.dialog.getByRole("button", { name: "Put on hold" }).click();
      await expect(desk.conversation.getByRole("button", { name: "Resume" })).toBeVisible();
      await page.keyboard.press("Alt+3");
      await expect(desk.row("Ana Souza")).toHaveCount(4);
      await desk.lists.getByRole("button", { name: "Select" }).click();
      await desk.lists.getByLabel("Select all").check();
      await desk.lists.getByRole("button", { name: "Close" }).click();
      await desk.dialog.getByRole("button", { name: "Close 4 tickets" }).click();
      await expect(desk.lists).toContainText("No open tickets");
      await expect(desk.bubble("De volta ao robô: resolved")).toBeVisible();
    });

    await test.step("on a phone, a conversation is taken over and another is started", async () => {
      await page.setViewportSize({ width: 390, height: 780 });
      await expect(desk.lists).toBeHidden();
      await desk.conversation.getByRole("button", { name: "Take over" }).click();
      await expect(page).toHaveURL(/\/tickets\//);
      await desk.say("Só mais uma coisa");
      await expect.poll(async () => (await joao.received()).at(-1)?.text).toBe("Só mais uma coisa");
      await desk.conversation.getByRole("button", { name: "Back to the list" }).click();
      await desk.lists.getByRole("button", { name: "New conversation" }).click();
      await desk.dialog.getByLabel("WhatsApp number").fill("+55 (11) 95550-0105");
      await desk.choose("Template", "retomada");
      await desk.dialog.getByLabel("Value {{1}}").fill("Lia");
      await desk.dialog.getByRole("button", { name: "Send template" }).click();
      await expect(desk.bubble("Oi Lia").getByRole("img", { name: "Read" })).toBeVisible();
      await expect(desk.conversation).toContainText("The customer has not written yet");
    });
  } finally {
    network.close();
  }
});
