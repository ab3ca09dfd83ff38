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
---
# The same flow answers on Instagram and on a web page. Delete any channel that
# you will not use.
kind: Channel
name: instagram
type: instagram
flow: main
accountId: "17840000000000002"
accessToken: ${INSTAGRAM_ACCESS_TOKEN}
appSecret: ${INSTAGRAM_APP_SECRET}
verifyToken: ${INSTAGRAM_VERIFY_TOKEN}
---
# To show the chat on your own site, add allowedOrigins: [https://shop.example].
kind: Channel
name: site
type: webchat
flow: main
widget: {title: Chat with us, language: en}
