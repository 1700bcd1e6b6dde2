# The rules, the page and the API's reference. It has no storage and no secrets.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rules-api
  labels: {app.kubernetes.io/component: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: rules-api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rules-api}
    spec:
      containers:
        - name: main
          image: tachiai
          args: [serve, rules-api, --host=0.0.0.0, --port=8000]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: rules-api
spec:
  selector: {app.kubernetes.io/name: rules-api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: rules-api
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: rules-api}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rules-api
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: rules-api}
