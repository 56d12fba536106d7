# One Redis on one disk. Play pauses while it restarts; for failover, bring Sentinel or a cluster.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: redis}
spec:
  serviceName: redis
  replicas: 1
  selector: {matchLabels: {app.kubernetes.io/name: redis}}
  template:
    metadata: {labels: {app.kubernetes.io/name: redis}}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8.8.0
          workingDir: /data
          command: [redis-server]
          # No snapshots: the append-only file has everything, and one would keep erased names.
          args:
            [--requirepass, $(REDIS_PASSWORD), --appendonly, "yes", --appendfsync, always, --save, "",
             --maxmemory, 1gb, --maxmemory-policy, noeviction, --stream-node-max-bytes, "16384"]
          env:
            - name: REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: secrets, key: REDIS_PASSWORD}}
          ports: [{name: redis, containerPort: 6379}]
          readinessProbe: {tcpSocket: {port: redis}}
          # Twice maxmemory, since rewriting the append-only file forks.
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: data, mountPath: /data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: Service
metadata: {name: redis}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: redis}
  ports: [{name: redis, port: 6379, targetPort: redis}]
---
# Redis holds the seeds of running games.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: redis}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: redis}}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/component: service}}}]
      ports: [{port: redis}]
