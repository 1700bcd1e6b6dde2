# No pod that uses the database starts before the tables are its release's. Migrations take a
# lock, so many may start at once, and an older release leaves a newer database as it is.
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
          env:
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
