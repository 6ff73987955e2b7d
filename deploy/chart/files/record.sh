#!/usr/bin/env bash
# Copies the record out of MongoDB and back, with mongodump and mongorestore.
#   record.sh dump >ARCHIVE                        fails if the record changes meanwhile
#   record.sh restore [--with-registry] <ARCHIVE   replaces the record; no service may be using it
# ISOLINE_MONGODB_URL and ISOLINE_MONGODB_DATABASE say where it is, as they do for the services.
set -euo pipefail
: "${ISOLINE_MONGODB_URL:?must be the connection string}"
database=${ISOLINE_MONGODB_DATABASE:-isoline}

# The URL goes by a file descriptor, since anyone can read a command line.
with_url() { "$1" --config <(printf "uri: '%s'\n" "${ISOLINE_MONGODB_URL//\'/\'\'}") "${@:2}"; }

refuse() { echo "$1" >&2 && exit 1; }

# Every append, lease and removal shows in the logs.
fingerprint() { with_url mongodump --db "$database" --collection logs --out - | cksum; }

restore() {
  with_url mongorestore --archive --gzip --drop --stopOnError --writeConcern '{w: "majority", j: true}' \
    --nsFrom '$database$.$collection$' --nsTo "$database"'.$collection$' "$@"
}

case $* in
  dump)
    before=$(fingerprint)
    [[ $before != "$(cksum </dev/null)" ]] || refuse "There are no runs in $database."
    # Without people's tokens, or a restore would bring back those that were revoked since.
    with_url mongodump --archive --gzip --db "$database" --excludeCollection tokens \
      --excludeCollection runners --excludeCollection instances \
      --excludeCollectionsWithPrefix model_ --excludeCollectionsWithPrefix data.
    [[ $(fingerprint) == "$before" ]] ||
      refuse 'The record changed during the dump, so this archive is no backup. Stop the runs, or take a snapshot of the volume.'
    ;;
  # A run waits for a service that is not registered, but fails on one that refuses an old token.
  restore) restore --nsExclude '*.services' ;;
  'restore --with-registry') restore ;;
  *) echo 'Usage: record.sh dump >ARCHIVE, or record.sh restore [--with-registry] <ARCHIVE' >&2 && exit 2 ;;
esac
