#!/bin/sh
# Installs Redis and PostgreSQL, if they are missing, with the system's package
# manager, and SeaweedFS (an S3 server) into .tools. The tests start their own
# servers, so no service is left running.
set -eu
cd "$(dirname "$0")/.."

seaweedfs_version=4.18
tools=$PWD/.tools

has() { command -v "$1" >/dev/null; }

fail() {
	echo "$*" >&2
	exit 1
}

# These three look in the same places as internal/testserver.
find_redis() {
	PATH=$PATH:/opt/homebrew/bin:/usr/local/bin
	command -v redis-server || command -v valkey-server
}

find_postgres() {
	for folder in /usr/lib/postgresql/*/bin /usr/libexec/postgresql* /usr/pgsql-*/bin \
		/opt/homebrew/opt/postgresql*/bin /usr/local/opt/postgresql*/bin /home/linuxbrew/.linuxbrew/opt/postgresql*/bin; do
		PATH=$PATH:$folder
	done
	command -v postgres
}

find_seaweedfs() {
	PATH=$PATH:$tools/bin:/opt/homebrew/bin:/usr/local/bin
	command -v weed
}

# missing prints the first package name if Redis is missing, and the second if PostgreSQL is.
missing() {
	[ -n "$(find_redis)" ] || printf '%s ' "$1"
	[ -n "$(find_postgres)" ] || printf '%s ' "$2"
}

as_root() {
	printf '+ %s\n' "$*"
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif has sudo; then
		sudo "$@"
	else
		fail "That needs root, and there is no sudo. Install Redis 7.0 or later and PostgreSQL, then try again."
	fi
}

# Debian starts and enables what it installs. policy-rc.d is its way to forbid the first.
install_with_apt() {
	policy=/usr/sbin/policy-rc.d
	if [ ! -e $policy ]; then
		trap 'as_root rm -f $policy' EXIT
		trap 'exit 1' HUP INT TERM
		as_root sh -c "printf '#!/bin/sh\nexit 101\n' >$policy && chmod 755 $policy"
	fi
	as_root apt-get update -qq || echo "Some package lists could not be updated; trying with the rest."
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
	if [ -d /run/systemd/system ]; then
		as_root systemctl disable "$@" || echo "Could not disable $*: they will start at the next boot."
	fi
}

# shellcheck disable=SC2046 # each package name is a word of its own
install_missing() {
	if has apt-get; then
		install_with_apt $(missing redis-server postgresql)
	elif has dnf; then
		as_root dnf install -y $(missing valkey postgresql-server)
	elif has apk; then
		as_root apk add $(missing redis postgresql)
	elif has pacman; then
		as_root pacman -S --needed --noconfirm $(missing valkey postgresql)
	elif has brew; then
		brew install $(missing redis postgresql@17)
	else
		fail "Found none of apt, dnf, apk, pacman and brew. Put Redis 7.0 or later and PostgreSQL on PATH, then try again."
	fi
}

# Few systems have a package of it. Each way that fails gives way to the next.
install_seaweedfs() {
	mkdir -p "$tools/bin"
	for conda in micromamba mamba conda; do
		rm -rf "$tools/bin/weed" "$tools/seaweedfs"
		if has $conda && $conda create --yes --quiet --prefix "$tools/seaweedfs" --override-channels -c conda-forge "seaweedfs=$seaweedfs_version"; then
			ln -s ../seaweedfs/bin/weed "$tools/bin/weed"
			return
		fi
	done
	if has brew && brew install seaweedfs; then
		return
	fi
	echo "Compiling it from source; this takes several minutes, once."
	GOBIN=$tools/bin CGO_ENABLED=0 go install "github.com/seaweedfs/seaweedfs/weed@$seaweedfs_version" ||
		fail "Could not install SeaweedFS. Put its program, weed, on PATH (https://github.com/seaweedfs/seaweedfs/releases), then try again."
}

if [ -z "$(find_seaweedfs)" ]; then
	echo "Installing what the tests need: SeaweedFS $seaweedfs_version"
	install_seaweedfs
fi

if [ -n "$(missing Redis PostgreSQL)" ]; then
	echo "Installing what the tests need: $(missing Redis PostgreSQL)"
	install_missing
	[ -z "$(missing Redis PostgreSQL)" ] || fail "Installed, but not found; put on PATH: $(missing Redis PostgreSQL)"
fi

redis=$(find_redis)
major=$("$redis" --version | sed -n 's/.* v=\([0-9]*\)\..*/\1/p')
[ "${major:-0}" -ge 7 ] || fail "$redis is older than Redis 7.0. Put a newer one first on PATH, then try again."
echo "The tests start throwaway servers with $redis, $(find_postgres) and $(find_seaweedfs)."
