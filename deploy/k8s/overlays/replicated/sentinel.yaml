# They watch the primary, and two of them together can replace it.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sentinel
spec:
  serviceName: sentinel
  replicas: 3
  podManagementPolicy: Parallel
  minReadySeconds: 15
  selector:
    matchLabels: {app.kubernetes.io/name: sentinel}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sentinel}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: sentinel}
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: main
          image: valkey/valkey:9.0
          command: [sh, /scripts/start-sentinel.sh, valkey-server]
          env:
            - name: HOST
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: STABLE_NAMES, value: redis-0 redis-1 redis-2 sentinel-0 sentinel-1 sentinel-2}
            - {name: SENTINELS, value: "sentinel-0:26379 sentinel-1:26379 sentinel-2:26379"}
            - {name: PORT, value: "26379"}
            - {name: DATA, value: /data}
            - {name: FIRST_PRIMARY, value: "redis-0:6379"}
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: tachiai, key: redis-password}
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 128Mi}
          readinessProbe:
            exec:
              command: [sh, -c, valkey-cli -p 26379 ping | grep -q PONG]
            periodSeconds: 2
            timeoutSeconds: 3
          livenessProbe:
            exec:
              command: [sh, -c, valkey-cli -p 26379 ping | grep -q PONG]
            timeoutSeconds: 5
            failureThreshold: 6
          ports:
            - {name: sentinel, containerPort: 26379}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /scripts}
      volumes:
        - name: scripts
          configMap: {name: redis-scripts}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: sentinel
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: sentinel}
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
