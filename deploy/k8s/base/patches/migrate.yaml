# No pod that uses the database starts before the stores have its formats. Many may migrate at once.
# It fails while a matchmaker of other formats runs: see "Updating" in docs/kubernetes.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      initContainers:
        - name: migrate
          image: tachiai
          args: [migrate]
          envFrom:
            - configMapRef: {name: settings}
          env:
            - name: TACHIAI_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-url}
            - name: TACHIAI_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: tachiai, key: database-url}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
