# Audit writes it and others read it, from any node. Without a storage class that allows that, use
# S3, as kustomization.yaml says. Kubernetes does not apply fsGroup to most such volumes, so the
# storage itself has to give the folder to user 10001: see docs/operations.md.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: archive}
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 20Gi}}
