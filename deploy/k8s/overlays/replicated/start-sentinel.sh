#!/bin/sh
# Starts one of three Sentinels. It keeps its settings, and all that it learns, in DATA.
#   HOST=... PORT=... DATA=FOLDER FIRST_PRIMARY=HOST:PORT REDISCLI_AUTH=PASSWORD \
#     sh start-sentinel.sh valkey-server [OPTION]...
set -eu
program=$1 settings=$DATA/sentinel.conf
shift
# One that has lost its file hears of the present primary from the other two.
if [ ! -s "$settings" ]; then
  umask 077
  cat >"$settings" <<END
port $PORT
requirepass "$REDISCLI_AUTH"
sentinel resolve-hostnames yes
sentinel announce-hostnames yes
sentinel announce-ip $HOST
sentinel monitor tachiai ${FIRST_PRIMARY%:*} ${FIRST_PRIMARY##*:} 2
sentinel auth-pass tachiai "$REDISCLI_AUTH"
sentinel down-after-milliseconds tachiai 5000
sentinel failover-timeout tachiai 3000
END
fi
exec "$program" "$settings" --sentinel --dir "$DATA" "$@"
