#!/bin/sh
# Starts a Redis as the primary or as a replica, whichever the Sentinels say.
#   HOST=... PORT=... DATA=FOLDER SENTINELS="HOST:PORT ..." REDISCLI_AUTH=PASSWORD \
#     sh start-redis.sh valkey-server [OPTION]...
. "$(dirname "$0")/common.sh"
majority=$(($(echo "$SENTINELS" | wc -w) / 2 + 1))
set -- "$@" --dir "$DATA" --port "$PORT" --replica-announce-ip "$HOST" \
  --requirepass "$REDISCLI_AUTH" --masterauth "$REDISCLI_AUTH" --repl-diskless-sync-delay 0

while :; do
  heard=$(opinions | sort -k1,1nr -k2,2nr)
  read -r _ replicas host port <<END
$heard
END
  if is_known_by_name "$heard"; then
    :
  elif [ "$(echo "$heard" | grep -c .)" -lt "$majority" ]; then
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
