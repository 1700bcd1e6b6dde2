# Duels, playtests and the nightly run. A chunk that is cut short is played again.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: simulation-worker
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: simulation-worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: simulation-worker}
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          image: tachiai
          args: [worker, --queues=simulations, --concurrency=1, --ready-file=/tmp/ready]
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
            - name: TACHIAI_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: database-url}
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {memory: 1Gi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: simulation-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: simulation-worker}
  minReplicas: 1
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: simulation-worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: simulation-worker}
