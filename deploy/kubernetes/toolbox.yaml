# For `stoneage restore`, which runs while every service is stopped. Scale it to 1 to use it.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: toolbox, labels: {stoneage/archive: write}}
spec:
  serviceName: toolbox
  replicas: 0
  selector: {matchLabels: {app.kubernetes.io/name: toolbox}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: toolbox, app.kubernetes.io/component: service}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 1
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: stoneage
          image: stoneage
          command: [sleep, infinity]
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: secrets}}]
          resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: "1", memory: 2Gi}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: archive, mountPath: /var/lib/stoneage/archive}
      volumes:
        - {name: scratch, emptyDir: {}}
        - {name: archive, persistentVolumeClaim: {claimName: archive}}
