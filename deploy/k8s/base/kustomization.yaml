apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - rules-api.yaml
  - matchmaker.yaml
  - bots-api.yaml
  - live-worker.yaml
  - hosted-worker.yaml
  - simulation-worker.yaml
  - beat.yaml
  - ingress.yaml
  - network-policies.yaml
# Its name holds a hash of its content, so a changed setting rolls the pods.
configMapGenerator:
  - name: settings
    literals:
      - TACHIAI_MATCHMAKER_URL=http://matchmaker
      - TACHIAI_ONE_ORIGIN=on
      # The server's address comes from Traefik's headers, so TACHIAI_PUBLIC_URL stays unset.
      - TACHIAI_TRUSTED_PROXIES=1
patches:
  - path: patches/every-pod.yaml
    target: {kind: Deployment}
  - path: patches/api.yaml
    target: {kind: Deployment, labelSelector: app.kubernetes.io/component=api}
  - path: patches/migrate.yaml
    target: {kind: Deployment, name: matchmaker|bots-api|simulation-worker}
  - path: patches/pulse.yaml
    target: {kind: Deployment, name: live-worker|hosted-worker|simulation-worker|beat}
