# Merged into each deployment.
apiVersion: apps/v1
kind: Deployment
metadata: {name: every-service}
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/component: service}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      automountServiceAccountToken: false
      # A Service called stoneage would otherwise set STONEAGE_PORT.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/component: service}}
          matchLabelKeys: [app.kubernetes.io/name]
      containers:
        - name: stoneage
          image: stoneage
          ports: [{name: http, containerPort: 8000}]
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - name: STONEAGE_REDIS_URL
              valueFrom: {secretKeyRef: {name: secrets, key: STONEAGE_REDIS_URL}}
            - name: STONEAGE_SECRET
              valueFrom: {secretKeyRef: {name: secrets, key: STONEAGE_SECRET}}
          # /healthz judges this process alone. The gateway's /readyz judges the whole system, and
          # would take every gateway out of service because one other service is down.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: scratch, mountPath: /tmp}]
      volumes: [{name: scratch, emptyDir: {}}]
