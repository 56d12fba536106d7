# Audit writes it and others read it, from any node. Without a storage class that allows that, set
# STONEAGE_ARCHIVE to s3://BUCKET/PREFIX, and remove this claim and its mounts.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: archive}
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 20Gi}}
