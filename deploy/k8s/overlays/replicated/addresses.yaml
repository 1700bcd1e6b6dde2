# A Service for each pod, whose address stays when the pod is replaced. The others need it before
# the pod is ready.
apiVersion: v1
kind: Service
metadata:
  name: redis-0
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: redis, statefulset.kubernetes.io/pod-name: redis-0}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: redis-1
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: redis, statefulset.kubernetes.io/pod-name: redis-1}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: redis-2
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: redis, statefulset.kubernetes.io/pod-name: redis-2}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: sentinel-0
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: sentinel, statefulset.kubernetes.io/pod-name: sentinel-0}
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
---
apiVersion: v1
kind: Service
metadata:
  name: sentinel-1
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: sentinel, statefulset.kubernetes.io/pod-name: sentinel-1}
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
---
apiVersion: v1
kind: Service
metadata:
  name: sentinel-2
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: sentinel, statefulset.kubernetes.io/pod-name: sentinel-2}
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
