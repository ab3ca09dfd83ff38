# Any digits do for `flowai dev`, which also makes up the secrets. For a real
# number, use the ids that Meta shows, and set the three variables.
kind: Channel
name: whatsapp
type: whatsapp
flow: main
phoneNumberId: "100000000000002"
wabaId: "200000000000002"
accessToken: ${WHATSAPP_ACCESS_TOKEN}
appSecret: ${WHATSAPP_APP_SECRET}
verifyToken: ${WHATSAPP_VERIFY_TOKEN}
