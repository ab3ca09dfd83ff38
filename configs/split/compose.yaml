# flowai split by role, with PostgreSQL, Redis under Sentinel, and S3: docs/deploy-split.md.
# `sh new-env.sh DOMAIN` writes the .env that this needs.
name: flowai

x-service: &service
  restart: unless-stopped
  logging: {driver: local} # it rotates

x-flowai: &flowai
  <<: *service
  image: flowai:${VERSION:-local}
  pull_policy: never
  init: true
  read_only: true
  cap_drop: [ALL]
  # Longer than FLOWAI_DRAIN_TIMEOUT and the watchdog's 5 s together.
  stop_grace_period: 35s
  # Lists and files on their way to the bucket can be too large for memory.
  volumes: [/tmp]
  # Further settings, such as FLOWAI_LLM_API_KEY, and the secrets that your resources name.
  env_file: [{path: flowai.env, required: false}]
  environment:
    FLOWAI_PUBLIC_URL: https://${DOMAIN:?run new-env.sh}
    FLOWAI_TRUSTED_PROXIES: 172.30.0.2
    FLOWAI_SECRET_KEY: ${FLOWAI_SECRET_KEY:?}
    FLOWAI_METRICS_TOKEN: ${FLOWAI_METRICS_TOKEN:?}
    FLOWAI_DATABASE_URL: postgres://flowai:${POSTGRES_PASSWORD:?}@postgres:5432/flowai?sslmode=disable
    FLOWAI_REDIS_URL: redis://:${SENTINEL_PASSWORD:?}@172.30.0.21:26379?addr=172.30.0.22:26379&addr=172.30.0.23:26379&master_name=flowai&password=${REDIS_PASSWORD:?}
    FLOWAI_MEDIA_URL: s3://flowai:${S3_SECRET:?}@s3:8333/media?tls=false
  healthcheck:
    # The image has no curl.
    test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/8080 && printf "GET /readyz HTTP/1.0\r\n\r\n" >&3 && grep -q "^HTTP/1.0 200" <&3']
    interval: 10s
    start_period: 1m
  depends_on:
    postgres: &healthy {condition: service_healthy}
    s3: *healthy
    sentinel-1: *healthy
    sentinel-2: *healthy
    sentinel-3: *healthy

x-redis: &redis
  <<: *service
  image: redis:7.4
  user: redis
  working_dir: /data
  entrypoint: [sh, /etc/flowai/start-redis.sh]
  configs:
    - {source: start-redis, target: /etc/flowai/start-redis.sh}
    - {source: redis, target: /etc/flowai/redis.conf}
    - {source: sentinel, target: /etc/flowai/sentinel.conf}
  environment:
    FIRST_MASTER: 172.30.0.11
    REDIS_PASSWORD: ${REDIS_PASSWORD:?}
    SENTINEL_PASSWORD: ${SENTINEL_PASSWORD:?}

x-sentinel: &sentinel
  <<: *redis
  command: [sentinel]
  healthcheck:
    # The master takes no write until it has a replica.
    test: [CMD-SHELL, 'REDISCLI_AUTH=$$SENTINEL_PASSWORD redis-cli -p 26379 sentinel replicas flowai | grep -qx ok']
    interval: 5s
    start_period: 1m

services:
  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment: {DOMAIN: "${DOMAIN:?}"}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, caddy:/data]
    networks: {default: {ipv4_address: 172.30.0.2}}

  meta-api: {<<: *flowai, command: [run, --roles=meta-api], scale: 2}
  ig-api: {<<: *flowai, command: [run, --roles=ig-api]}
  webchat-gateway: {<<: *flowai, command: [run, --roles=webchat-gateway]}
  orchestrator: {<<: *flowai, command: [run, --roles=orchestrator], scale: 2}
  engine: {<<: *flowai, command: [run, --roles=engine], scale: 2}
  agent: {<<: *flowai, command: [run, --roles=agent]}
  core: {<<: *flowai, command: [run, --roles=core]}

  postgres:
    <<: *service
    image: postgres:17
    # Each flowai process opens up to 12 connections.
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    environment: {POSTGRES_USER: flowai, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}"}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP: while the image sets the database up, only its socket answers.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, flowai]
      interval: 5s
      start_period: 1m

  # Fixed addresses, because Sentinel cannot look up the name of a container that has stopped.
  redis-1: {<<: *redis, command: [master], volumes: [redis-1:/data], networks: {default: {ipv4_address: 172.30.0.11}}}
  redis-2: {<<: *redis, command: [replica], volumes: [redis-2:/data], networks: {default: {ipv4_address: 172.30.0.12}}}
  redis-3: {<<: *redis, command: [replica], volumes: [redis-3:/data], networks: {default: {ipv4_address: 172.30.0.13}}}
  sentinel-1: {<<: *sentinel, volumes: [sentinel-1:/data], networks: {default: {ipv4_address: 172.30.0.21}}}
  sentinel-2: {<<: *sentinel, volumes: [sentinel-2:/data], networks: {default: {ipv4_address: 172.30.0.22}}}
  sentinel-3: {<<: *sentinel, volumes: [sentinel-3:/data], networks: {default: {ipv4_address: 172.30.0.23}}}

  s3:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    entrypoint: [weed]
    # Only the S3 port asks for a signature, so the others stay on loopback.
    command: [server, -dir=/data, -ip=127.0.0.1, -ip.bind=127.0.0.1, -master.peers=none, -master.telemetry=false,
      -master.volumeSizeLimitMB=1024, -volume.max=0, -s3, -s3.ip.bind=0.0.0.0, -s3.port.iceberg=0]
    environment: {AWS_ACCESS_KEY_ID: flowai, AWS_SECRET_ACCESS_KEY: "${S3_SECRET:?}"}
    volumes: [s3:/data]
    healthcheck:
      # It also makes the bucket, the first time.
      test: [CMD-SHELL, 'echo s3.bucket.list | weed shell | grep -qw media || { echo s3.bucket.create -name media | weed shell; false; }']
      interval: 10s
      start_period: 1m

configs:
  start-redis: {file: start-redis.sh}
  redis: {file: redis.conf}
  sentinel: {file: sentinel.conf}

volumes: {caddy: {}, postgres: {}, s3: {}, redis-1: {}, redis-2: {}, redis-3: {}, sentinel-1: {}, sentinel-2: {}, sentinel-3: {}}

networks:
  default:
    ipam:
      # Containers without a fixed address get one from the upper half.
      config: [{subnet: 172.30.0.0/24, ip_range: 172.30.0.128/25}]
