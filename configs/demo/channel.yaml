# Os ids são fictícios. Para atender num número de verdade, troque-os pelos
# que a Meta mostra no painel do seu aplicativo.
kind: Channel
name: demo
type: whatsapp
flow: clinica
# Quem chega por um anúncio, ou já falando em check-up, começa por outro fluxo.
entry:
  - {keywords: [checkup, check-up, check up], flow: checkup}
  - {ads: ["*"], flow: checkup}
phoneNumberId: "100000000000001"
wabaId: "200000000000001"
accessToken: ${DEMO_ACCESS_TOKEN}
appSecret: ${DEMO_APP_SECRET}
verifyToken: ${DEMO_VERIFY_TOKEN}
---
# Os mesmos fluxos atendem no Instagram e no site.
kind: Channel
name: demo-instagram
type: instagram
flow: clinica
entry:
  - {keywords: [checkup, check-up, check up], flow: checkup}
  - {ads: ["*"], flow: checkup}
accountId: "17840000000000001"
username: clinica.ipe.amarelo
accessToken: ${DEMO_INSTAGRAM_ACCESS_TOKEN}
appSecret: ${DEMO_INSTAGRAM_APP_SECRET}
verifyToken: ${DEMO_VERIFY_TOKEN}
---
# Para mostrar o chat no seu site, ponha o endereço dele em allowedOrigins.
kind: Channel
name: demo-site
type: webchat
flow: clinica
entry:
  - {keywords: [checkup, check-up, check up], flow: checkup}
widget:
  title: Clínica Ipê Amarelo
  greeting: Olá! Escreva para falar com a recepção.
  color: "#8a6100"
  language: pt
