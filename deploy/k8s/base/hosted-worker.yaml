# Uploaded bots: their trial games and their turns, in the sandbox. It needs no database.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hosted-worker
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: hosted-worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: hosted-worker}
    spec:
      containers:
        - name: main
          image: tachiai
          args: [worker, --queues=hosted, --concurrency=2, --ready-file=/tmp/ready]
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {memory: 1Gi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hosted-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: hosted-worker}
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
  name: hosted-worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: hosted-worker}
