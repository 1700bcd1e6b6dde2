# The scheduler. It keeps nothing, so two at once during an update do no harm.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: beat
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: beat}
  template:
    metadata:
      labels: {app.kubernetes.io/name: beat}
    spec:
      containers:
        - name: main
          image: tachiai
          args: [beat, --ready-file=/tmp/ready]
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
          resources:
            requests: {cpu: 20m, memory: 128Mi}
            limits: {memory: 256Mi}
