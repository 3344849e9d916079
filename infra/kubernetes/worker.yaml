apiVersion: apps/v1
kind: Deployment
metadata:
  name: knightlife-worker
spec:
  replicas: 2
  selector:
    matchLabels: { app: knightlife-worker }
  template:
    metadata:
      labels: { app: knightlife-worker }
    spec:
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true }
      # A worker hands its units back within 5 seconds of SIGTERM.
      terminationGracePeriodSeconds: 10
      containers:
        - name: worker
          image: knightlife
          args: [worker, --threads, "4"]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: knightlife, key: redis-password }
            - name: KNIGHTLIFE_REDIS
              value: redis://:$(REDIS_PASSWORD)@knightlife-redis:6379
          # A core for each thread; a glider search may take 512 MB in each.
          resources:
            requests: { cpu: "4", memory: 2560Mi }
            limits: { memory: 3Gi }
          securityContext: { allowPrivilegeEscalation: false }
