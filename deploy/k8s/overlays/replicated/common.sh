# What start-redis.sh and start-sentinel.sh both do first.
set -eu
trap exit TERM
cli=${1%-server}-cli

# Redis and Sentinel do nothing else while they wait for DNS. So the names in STABLE_NAMES, whose
# addresses outlast their pods, are looked up once, here, and the servers get only the addresses.
addresses=
for name in ${STABLE_NAMES:-}; do
  until found=$(getent ahosts "$name"); do
    echo "Waiting for $name to have an address."
    sleep 1
  done
  addresses="$addresses $name=${found%% *}"
done

# The address of a stable name, with or without a domain. Any other host is printed as it is.
address_of() {
  case $addresses in
    *" ${1%%.*}="*) set -- "${addresses#* "${1%%.*}"=}" ;;
  esac
  echo "${1%% *}"
}

# A line from each Sentinel that answers: its epoch, how many replicas it knows, and the primary.
opinions() {
  for sentinel in ${SENTINELS:-}; do
    timeout 2 "$cli" -h "$(address_of "${sentinel%:*}")" -p "${sentinel##*:}" --raw \
      sentinel master tachiai |
      awk 'NR % 2 { name = $0; next } { said[name] = $0 } END {
        if ("ip" in said) print said["config-epoch"], said["num-slaves"], said["ip"], said["port"]
      }'
  done
}

# A server that is known both by name and by address would be told to follow itself.
is_known_by_name() {
  for primary in $(echo "$1" | cut -d ' ' -f 3); do
    if [ "$(address_of "$primary")" != "$primary" ]; then
      echo "Waiting for the Sentinels of 0.2.0 to stop: see Updating in docs/kubernetes.md."
      return 0
    fi
  done
  return 1
}

HOST=$(address_of "$HOST")
