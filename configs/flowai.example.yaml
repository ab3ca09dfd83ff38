# Every setting, at its default. Use a copy with `flowai run --config FILE`.
# Flags and FLOWAI_* variables override it; docs/settings.md has the details.

httpAddr: 127.0.0.1:8080
publicUrl: # https://bot.example.com

dataDir: ./flowai-data

# Empty: flowai runs its own redis-server on the data folder.
redisUrl: # redis://:password@host:6379/0
redisPrefix:

# Empty: SQLite in the data folder.
databaseUrl: # postgres://user:password@host:5432/flowai

# Required with PostgreSQL: `openssl rand -hex 32`. Prefer FLOWAI_SECRET_KEY to a file.
secretKey:
# Keys that only decrypt, during a rotation, separated by commas.
previousSecretKeys:

# A subset, such as [orchestrator, engine], needs redisUrl.
roles: all

choreoLease: 10s
choreoSessionTtl: 72h
drainTimeout: 25s

metaGraphUrl: https://graph.facebook.com
instagramGraphUrl: https://graph.instagram.com
metaResendAfter: 10s

# Where media is kept, if not in the data folder.
mediaUrl: # s3://key:secret@host/bucket

# The reverse proxies whose X-Forwarded-For is believed.
trustedProxies: # [127.0.0.1]

# Tools call only public addresses, and these.
toolAllow: # [erp.internal, 10.1.0.0/16]

# The default provider of models. With only a key, it is OpenAI. Prefer FLOWAI_LLM_API_KEY to a file.
llmBaseUrl: # http://localhost:11434/v1
llmApiKey:
llmApi: responses
# Writes summaries and suggests replies.
llmModel: # gpt-5-mini
llmTranscriptionModel: gpt-4o-mini-transcribe
llmSummaries: true
# US dollars, for all models together.
llmDailyLimit: 100

# How long turn records and tool logs are kept.
recordRetention: 720h

# Retention limits. Empty: for ever. A year is 8760h.
messageRetention:
mediaRetention:
contactRetention:
recipientRetention:
noticeRetention:

# Where alerts go besides the console. The three URLs are secrets: prefer their FLOWAI_* variables to a file.
alertSmtpUrl: # smtp://user:password@host:587
alertEmailFrom: # flowai@example.com
alertEmailTo: # [ana@example.com, rui@example.com]
alertWebhookUrl: # https://hooks.slack.com/services/…
heartbeatUrl: # https://hc-ping.com/…
alertInterval: 15s
alertLag: 2m

# A folder, or a bucket as for media. Empty: no backups are scheduled.
backupUrl:
backupSchedule: # 03:00 by default; or an interval such as 6h, or off
backupKeep: 7
backupMedia: true

# The business's time zone, by whose days reports count.
timezone: America/Sao_Paulo

# Guards /metrics and the profiler. Empty: only this machine may ask. Prefer FLOWAI_METRICS_TOKEN to a file.
metricsToken:
pprof: false

logLevel: info
logFormat: json
