#!/bin/sh
# usage: sh new-env.sh DOMAIN
# Writes .env, which Compose reads, with new passwords. They are hex, so no URL needs them encoded.
set -euC
cd "$(dirname "$0")"
domain=${1:?name your domain, such as bot.example.com}
umask 077

{
	echo "DOMAIN=$domain"
	for name in FLOWAI_SECRET_KEY FLOWAI_METRICS_TOKEN POSTGRES_PASSWORD REDIS_PASSWORD SENTINEL_PASSWORD S3_SECRET; do
		echo "$name=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"
	done
} >.env
echo "Wrote $PWD/.env. Keep a copy of FLOWAI_SECRET_KEY elsewhere: backups cannot be read without it."
