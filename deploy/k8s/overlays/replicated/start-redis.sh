#!/bin/sh
# Starts a Redis as the primary or as a replica, whichever the Sentinels say.
#   HOST=... PORT=... DATA=FOLDER SENTINELS="HOST:PORT ..." REDISCLI_AUTH=PASSWORD \
#     sh start-redis.sh valkey-server [OPTION]...
set -eu
trap exit TERM
cli=${1%-server}-cli
majority=$(($(echo "$SENTINELS" | wc -w) / 2 + 1))
set -- "$@" --dir "$DATA" --port "$PORT" --replica-announce-ip "$HOST" \
  --requirepass "$REDISCLI_AUTH" --masterauth "$REDISCLI_AUTH" --repl-diskless-sync-delay 0

# A line from each Sentinel that answers: its epoch, how many replicas it knows, and the primary.
opinions() {
  for sentinel in $SENTINELS; do
    timeout 2 "$cli" -h "${sentinel%:*}" -p "${sentinel##*:}" --raw sentinel master tachiai |
      awk 'NR % 2 { name = $0; next } { said[name] = $0 } END {
        if ("ip" in said) print said["config-epoch"], said["num-slaves"], said["ip"], said["port"]
      }'
  done
}

while :; do
  heard=$(opinions | sort -k1,1nr -k2,2nr)
  read -r _ replicas host port <<END
$heard
END
  if [ "$(echo "$heard" | grep -c .)" -lt "$majority" ]; then
    echo "Waiting for most of the Sentinels to answer."
  elif [ "$host:$port" != "$HOST:$PORT" ]; then
    exec "$@" --replicaof "$host" "$port"
  elif [ -d "$DATA/appendonlydir" ] || [ "$replicas" -eq 0 ]; then
    exec "$@"
  else
    # If it started now, the replicas would copy its emptiness.
    echo "This primary has lost its data. Waiting for the Sentinels to choose another."
  fi
  sleep 1
done
