apiVersion: apps/v1
kind: Deployment
metadata:
  name: knightlife-redis
spec:
  replicas: 1
  # Two at once would each get a part of the workers.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: knightlife-redis }
  template:
    metadata:
      labels: { app: knightlife-redis }
    spec:
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 999 }
      containers:
        - name: redis
          image: redis:7.4-alpine
          args: [redis-server, /etc/redis/redis.conf, --requirepass, $(REDIS_PASSWORD)]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: knightlife, key: redis-password }
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 1280Mi }
          volumeMounts:
            - { name: config, mountPath: /etc/redis }
      volumes:
        - name: config
          configMap: { name: knightlife-redis }
---
apiVersion: v1
kind: Service
metadata:
  name: knightlife-redis
spec:
  selector: { app: knightlife-redis }
  ports:
    - { name: redis, port: 6379 }
