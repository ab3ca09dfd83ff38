#!/bin/sh
# Installs Chromium for the browser tests, if it is missing, with the system's package manager.
set -eu

has() { command -v "$1" >/dev/null; }

fail() {
	echo "$*" >&2
	exit 1
}

# This looks in the same places as web/e2e/support/programs.ts.
find_chromium() {
	for name in "${CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome \
		"/Applications/Chromium.app/Contents/MacOS/Chromium" "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
		command -v "$name" && return
	done
	true
}

as_root() {
	printf '+ %s\n' "$*"
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif has sudo; then
		sudo "$@"
	else
		fail "That needs root, and there is no sudo. Install Chromium, or set CHROMIUM to its path, then try again."
	fi
}

if [ -z "$(find_chromium)" ]; then
	echo "Installing what the browser tests need: Chromium"
	if has apt-get; then
		as_root apt-get update -qq || echo "Some package lists could not be updated; trying with the rest."
		# Debian has the headless shell, and Ubuntu has not.
		package=chromium-headless-shell
		apt-cache show $package >/dev/null 2>&1 || package=chromium
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $package fonts-liberation
	elif has dnf; then
		as_root dnf install -y chromium
	elif has apk; then
		as_root apk add chromium
	elif has pacman; then
		as_root pacman -S --needed --noconfirm chromium
	elif has brew; then
		brew install --cask google-chrome
	fi
	[ -n "$(find_chromium)" ] || fail "Found no Chromium. Install it, or set CHROMIUM to its path, then try again."
fi
echo "The browser tests run in $(find_chromium)."
