# A worker or beat touches its ready file every second unless it has hung, even while Redis is
# down. Until it has first reached Redis there is no file.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: main
          readinessProbe:
            exec:
              command: [test, -e, /tmp/ready]
            periodSeconds: 5
          livenessProbe:
            exec:
              command: [sh, -c, "! find /tmp/ready -not -newermt '20 seconds ago' | grep -q ."]
            # A restarted container finds the last one's file, and removes it as it starts.
            initialDelaySeconds: 30
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 2
            terminationGracePeriodSeconds: 5
