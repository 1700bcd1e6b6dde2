# tachiai with a Redis and a PostgreSQL of its own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tachiai
resources:
  - ../../base
  - redis.yaml
  - postgres.yaml
  - network-policies.yaml
images:
  - {name: tachiai, newName: example.com/tachiai, newTag: 0.3.0}
