#!/bin/sh
# usage: start-redis.sh master|replica|sentinel
#
# Redis and Sentinel record each failover in their own configuration file, so it
# lives with their data. This writes it anew at each start, and keeps that record:
# the argument says only what a server is at its very first start.
set -eu
umask 077
templates=$(dirname "$0")

if [ -f node.conf ]; then
	record=$(grep -E '^(replicaof|sentinel (monitor|myid|known-[a-z]+|[a-z]+-epoch)) ' node.conf || true)
else
	case $1 in
	master) record= ;;
	replica) record="replicaof $FIRST_MASTER 6379" ;;
	sentinel) record="sentinel monitor flowai $FIRST_MASTER 6379 2" ;;
	esac
fi

if [ "$1" = sentinel ]; then
	mode=--sentinel
	cat - "$templates/sentinel.conf" <<-END
		$record
		requirepass $SENTINEL_PASSWORD
		sentinel auth-pass flowai $REDIS_PASSWORD
	END
else
	mode=
	cat - "$templates/redis.conf" <<-END
		$record
		requirepass $REDIS_PASSWORD
		masterauth $REDIS_PASSWORD
	END
fi >node.conf.new
sync node.conf.new
mv node.conf.new node.conf
exec redis-server ./node.conf $mode
