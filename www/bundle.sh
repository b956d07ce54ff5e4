#!/bin/sh
# Packs the page that Trunk has just built into one file, netkin.html, that runs from the disk.
set -eu
cd "$TRUNK_STAGING_DIR"

# How the content security policy names an inline script or style.
digest() { printf "'sha256-%s'" "$(cat "$@" | openssl dgst -sha256 -binary | openssl base64 -A)"; }
wrap() {
  open=$1 close=$2
  shift 2
  printf '%s' "$open" && cat "$@" && printf '%s\n' "$close"
}

# The style sheets, in the page's order. Their names have no spaces.
# shellcheck disable=SC2046
set -- $(grep -o '[a-z]*-[0-9a-f]*\.css' index.html)
{
  sed -n '1,/<\/title>/p' index.html | sed \
    -e "s|script-src 'self'|script-src $(digest netkin-page-*.js) $(digest start-*.js)|" \
    -e "s|style-src 'self'|style-src $(digest "$@")|" \
    -e "s|connect-src 'self'; ||"
  grep -o 'href="data:image[^"]*"' index.html | wrap '<link rel="icon" ' '/>' -
  wrap '<style>' '</style></head>' "$@"
  sed -n '/<body>/,/<\/p>/p' index.html
  gzip -9 -n -c netkin-page-*.wasm | openssl base64 -A | wrap '<script id="wasm" type="text/plain">' '</script>' -
  wrap '<script id="glue">' '</script>' netkin-page-*.js
  wrap '<script>' '</script></body></html>' start-*.js
} >netkin.html
