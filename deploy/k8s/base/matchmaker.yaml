# Players, queues and matches. Any replica serves any request.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: matchmaker
  labels: {app.kubernetes.io/component: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: matchmaker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: matchmaker}
    spec:
      containers:
        - name: main
          image: tachiai
          args: [serve, matchmaker, --host=0.0.0.0, --port=8000]
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
            - name: TACHIAI_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: database-url}
            - name: TACHIAI_SECRET
              valueFrom:
                secretKeyRef: {name: tachiai, key: secret}
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {memory: 768Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: matchmaker
spec:
  selector: {app.kubernetes.io/name: matchmaker}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: matchmaker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: matchmaker}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: matchmaker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: matchmaker}
