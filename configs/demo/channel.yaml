# Os ids são fictícios. Para atender num número de verdade, troque-os pelos
# que a Meta mostra no painel do seu aplicativo.
kind: Channel
name: demo
type: whatsapp
flow: clinica
phoneNumberId: "100000000000001"
wabaId: "200000000000001"
accessToken: ${DEMO_ACCESS_TOKEN}
appSecret: ${DEMO_APP_SECRET}
verifyToken: ${DEMO_VERIFY_TOKEN}
