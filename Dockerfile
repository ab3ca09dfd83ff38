# This file has not been built: no Docker engine was at hand where it was written.

FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN make build VERSION="$VERSION"

FROM debian:trixie-slim
# flowai runs redis-server itself when FLOWAI_REDIS_URL is not set.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates redis-server \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 flowai \
 && useradd --uid 10001 --gid flowai --home-dir /data --no-create-home --shell /usr/sbin/nologin flowai \
 && install -d -o flowai -g flowai -m 0700 /data
COPY --from=build /src/flowai /usr/local/bin/flowai

# By number, so that Kubernetes can verify runAsNonRoot.
USER 10001:10001
WORKDIR /data
ENV FLOWAI_HTTP_ADDR=0.0.0.0:8080 FLOWAI_DATA_DIR=/data
VOLUME /data
EXPOSE 8080

# A shutdown may take 30 s, and Docker waits 10: run with --stop-timeout 35.
ENTRYPOINT ["flowai"]
CMD ["run"]
