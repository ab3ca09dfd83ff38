# A real test number on a laptop, behind a tunnel: docs/deploy-laptop.md.
# `flowai dev` needs none of this.

publicUrl: https://YOUR-TUNNEL.example
trustedProxies: 127.0.0.1
# Not ./flowai-data: that is the demo's, and `dev` refuses a database that `run` has used.
dataDir: ./flowai-live
logFormat: text
