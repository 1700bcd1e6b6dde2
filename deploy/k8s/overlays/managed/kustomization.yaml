# tachiai on a Redis and a PostgreSQL that run elsewhere, named in the Secret.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tachiai
resources:
  - ../../base
  - network-policies.yaml
images:
  - {name: tachiai, newName: example.com/tachiai, newTag: 0.3.0}
