# For an archive in S3: takes the volume away. See docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - patch: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: archive}
      $patch: delete
  - target: {labelSelector: stoneage/archive}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: each}
      spec:
        template:
          spec:
            containers:
              - name: stoneage
                volumeMounts: [{mountPath: /var/lib/stoneage/archive, $patch: delete}]
            volumes: [{name: archive, $patch: delete}]
