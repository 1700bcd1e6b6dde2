# House bots in live matches. They play through the matchmaker's API.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: live-worker
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: live-worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: live-worker}
    spec:
      containers:
        - name: main
          image: tachiai
          args: [worker, --queues=live, --concurrency=2, --ready-file=/tmp/ready]
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 768Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: live-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: live-worker}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: live-worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: live-worker}
