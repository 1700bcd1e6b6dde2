# Lists the house bots, and takes and reports simulations.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: bots-api
  labels: {app.kubernetes.io/component: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: bots-api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: bots-api}
    spec:
      containers:
        - name: main
          image: tachiai
          args: [serve, bots, --host=0.0.0.0, --port=8000]
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
            - name: TACHIAI_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: database-url}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: bots-api
spec:
  selector: {app.kubernetes.io/name: bots-api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: bots-api
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bots-api}
  minReplicas: 2
  maxReplicas: 3
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bots-api
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: bots-api}
