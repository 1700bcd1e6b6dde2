# The self-hosted overlay, with a Redis that outlasts its machine: three servers, three Sentinels.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tachiai
resources:
  - ../self-hosted
  - sentinel.yaml
  - addresses.yaml
  - budgets.yaml
  - network-policies.yaml
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - TACHIAI_REDIS_REPLICAS=1
  - name: redis-scripts
    files: [common.sh, start-redis.sh, start-sentinel.sh]
patches:
  - path: patches/redis.yaml
