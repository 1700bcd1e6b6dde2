apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  replicas: 3
  # A pod that waits to be replaced as the primary must not hold up the others.
  podManagementPolicy: Parallel
  # For the Sentinels to see that one is back, before an update takes the next.
  minReadySeconds: 15
  template:
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: redis}
      containers:
        - name: main
          command: [sh, /scripts/start-redis.sh, valkey-server]
          env:
            - name: HOST
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: STABLE_NAMES, value: redis-0 redis-1 redis-2 sentinel-0 sentinel-1 sentinel-2}
            - {name: SENTINELS, value: "sentinel-0:26379 sentinel-1:26379 sentinel-2:26379"}
            - {name: PORT, value: "6379"}
            - {name: DATA, value: /data}
          # A replica counts once it has the primary's data.
          readinessProbe:
            exec:
              command:
                - sh
                - -c
                - valkey-cli info replication | grep -qE 'role:master|master_link_status:up'
          volumeMounts:
            - {name: scripts, mountPath: /scripts}
      volumes:
        - name: scripts
          configMap: {name: redis-scripts}
---
# The StatefulSet's own. The pods find each other through addresses.yaml.
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  clusterIP: None
  publishNotReadyAddresses: true
