# Whatever uses Redis asks the Sentinels where the primary is.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-sentinel
spec:
  podSelector:
    matchExpressions:
      - key: app.kubernetes.io/name
        operator: In
        values: [matchmaker, bots-api, live-worker, hosted-worker, simulation-worker, beat, redis, sentinel]
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: sentinel}
      ports:
        - port: 26379
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-sentinel
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: sentinel}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [matchmaker, bots-api, live-worker, hosted-worker, simulation-worker, beat, redis, sentinel]
      ports:
        - port: 26379
---
# Replicas follow the primary, and the Sentinels watch them all.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: replication-to-redis
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [redis, sentinel]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: redis}
      ports:
        - port: 6379
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: replication-into-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: redis}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [redis, sentinel]}
      ports:
        - port: 6379
