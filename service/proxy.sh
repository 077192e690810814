#!/bin/sh
# Starts the proxy: fills in the variables of nginx.conf, and runs nginx with any arguments given.
set -eu

case $FIVEDICE_RATE_LIMIT in
    '' | *[!0-9]* | ??????????*)
        printf '%s\n' "FIVEDICE_RATE_LIMIT is \"$FIVEDICE_RATE_LIMIT\". Set it to the requests a second \
that one address may send, as a whole number of up to nine digits, or to 0 for no limit." >&2
        exit 2
        ;;
esac

folder=${TMPDIR:-/tmp}
envsubst '$LISTEN $RESOLVER $REPLICAS $FIVEDICE_CORS_ORIGINS $FIVEDICE_RATE_LIMIT' \
    < "$(dirname "$0")/nginx.conf" > "$folder/nginx.conf"
if [ "$FIVEDICE_RATE_LIMIT" -eq 0 ]; then
    # nginx refuses a rate of 0, and has no word for "unlimited".
    sed -i '/^ *limit_req/d' "$folder/nginx.conf"
fi
exec nginx -e stderr -p "$folder" -c "$folder/nginx.conf" "$@"
