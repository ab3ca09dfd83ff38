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
