# /etc/flowai/flowai.yaml, for the service and for commands beside it: docs/deploy-vm.md.
# It holds secrets: let only root and the group flowai read it.

publicUrl: https://bot.example.com
httpAddr: 127.0.0.1:8080
trustedProxies: 127.0.0.1
dataDir: /var/lib/flowai

# Every night at 03:00. This folder dies with the machine: name a bucket elsewhere, as s3://KEY:SECRET@HOST/BUCKET.
backupUrl: /var/lib/flowai/backups
