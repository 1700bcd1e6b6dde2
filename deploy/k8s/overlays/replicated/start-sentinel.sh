#!/bin/sh
# Starts one of three Sentinels. It keeps its settings, and all that it learns, in DATA.
#   HOST=... PORT=... DATA=FOLDER FIRST_PRIMARY=HOST:PORT REDISCLI_AUTH=PASSWORD \
#     sh start-sentinel.sh valkey-server [OPTION]...
. "$(dirname "$0")/common.sh"
program=$1 settings=$DATA/sentinel.conf
shift
umask 077
while is_known_by_name "$(opinions)"; do sleep 1; done

# One that has lost its file hears of the present primary from the other two.
[ -s "$settings" ] || cat >"$settings" <<END
sentinel monitor tachiai ${FIRST_PRIMARY%:*} ${FIRST_PRIMARY##*:} 2
sentinel down-after-milliseconds tachiai 5000
sentinel failover-timeout tachiai 3000
END

# The password and the addresses may have changed since the last start, so they are written anew.
password=$(printf '%s\n' "$REDISCLI_AUTH" | sed 's/["\\]/\\&/g')
cat >"$settings.new" <<END
# addresses$addresses
port $PORT
requirepass "$password"
sentinel auth-pass tachiai "$password"
sentinel resolve-hostnames yes
sentinel announce-hostnames yes
sentinel announce-ip $HOST
END
awk -v addresses="$addresses" '
  BEGIN { for (n = split(addresses, w, /[ =]/); n > 1; n -= 2) address[w[n - 1]] = w[n] }
  /^# addresses/ { for (n = split($0, w, /[ =]/); n > 2; n -= 2) owner[w[n]] = w[n - 1]; next }
  /^(port|requirepass|user default) / { next }
  /^sentinel (auth-pass|resolve-hostnames|announce-hostnames|announce-ip) / { next }
  /^sentinel (monitor|known-)/ {
    name = ($4 in owner) ? owner[$4] : $4
    sub(/\..*/, "", name)
    if (name in address) $4 = address[name]
  }
  { print }
' "$settings" >>"$settings.new"
sync "$settings.new"
mv "$settings.new" "$settings"
exec "$program" "$settings" --sentinel --dir "$DATA" "$@"
