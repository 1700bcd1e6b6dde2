apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tachiai
  # For Traefik, whose defaults pass WebSockets on, buffer nothing, and limit neither bodies nor the
  # time to an answer.
  annotations:
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.tls: "true"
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
          - path: /v1/socket
            pathType: Exact
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/sessions
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/consents
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /oauth/token
            pathType: Exact
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /oauth/device
            pathType: Exact
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /oauth/revoke
            pathType: Exact
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /.well-known/oauth-authorization-server
            pathType: Exact
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/tickets
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/matches
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/records
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/challenges
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/links
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/real-matches
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/tournaments
            pathType: Prefix
            backend: {service: {name: matchmaker, port: {name: http}}}
          - path: /v1/programs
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
          - path: /v1/reviews
            pathType: Prefix
            backend: {service: {name: bots-api, port: {name: http}}}
          - path: /v1/goals
            pathType: Prefix
            backend: {service: {name: bots-api, port: {name: http}}}
          - path: /v1/uploads
            pathType: Prefix
            backend: {service: {name: bots-api, port: {name: http}}}
          # /v1/games, the 404 for a route that no service has, and the 503 for a Service above
          # with no ready pod, whose rules Traefik drops.
          - path: /v1
            pathType: Prefix
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /
            pathType: Exact
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /oauth/authorize
            pathType: Exact
            backend: {service: {name: rules-api, port: {name: http}}}
          - path: /device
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
          - path: /openapi.json
            pathType: Exact
            backend: {service: {name: rules-api, port: {name: http}}}
