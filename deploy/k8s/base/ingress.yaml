apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tachiai
  # For controllers that read ingress-nginx's annotations. Give any other the same settings.
  annotations:
    # Events must leave as they happen.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    # Longer than the longest ?wait= and than the gap between a stream's heartbeats.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "75"
    # Over the services' own 1 MiB, so that the refusal is theirs.
    nginx.ingress.kubernetes.io/proxy-body-size: 2m
spec:
  tls:
    - hosts: [tachiai.example.com]
      secretName: tachiai-tls
  rules:
    - host: tachiai.example.com
      http:
        # No rule takes /metrics or /readyz, which so stay inside the cluster.
        paths:
          - path: /v1/players
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/me
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/tickets
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/matches
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/challenges
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/leaderboards
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/queues
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/bots
            pathType: Prefix
            backend: {service: {name: bots-api, port: {name: http}}}
          - path: /v1/simulations
            pathType: Prefix
            backend: {service: {name: bots-api, port: {name: http}}}
          # /v1/games, and the 404 for a route that no service has.
          - path: /v1
            pathType: Prefix
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /
            pathType: Exact
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /static
            pathType: Prefix
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /docs
            pathType: Prefix
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /healthz
            pathType: Exact
            backend: {service: {name: rules-api, port: {name: http}}}
          # Some controllers refuse a dot in a path of the other types.
          - path: /openapi.json
            pathType: ImplementationSpecific
            backend: {service: {name: rules-api, port: {name: http}}}
