apiVersion: v1
kind: Namespace
metadata:
  name: stoneage
  labels: {pod-security.kubernetes.io/enforce: restricted}
