apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: knightlife-coordinator
spec:
  # One coordinator holds a ledger at a time.
  replicas: 1
  serviceName: knightlife-coordinator
  selector:
    matchLabels: { app: knightlife-coordinator }
  template:
    metadata:
      labels: { app: knightlife-coordinator }
    spec:
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, fsGroup: 1000 }
      containers:
        - name: coordinator
          image: knightlife
          args: [coordinator, --host, 0.0.0.0, --port, "7878"]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: knightlife, key: redis-password }
            - name: KNIGHTLIFE_REDIS
              value: redis://:$(REDIS_PASSWORD)@knightlife-redis:6379
            - name: KNIGHTLIFE_TOKEN
              valueFrom:
                secretKeyRef: { name: knightlife, key: token }
          ports:
            - { name: http, containerPort: 7878 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 512Mi }
          securityContext: { allowPrivilegeEscalation: false }
          volumeMounts:
            - { name: ledger, mountPath: /home/node/data }
  volumeClaimTemplates:
    - metadata:
        name: ledger
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: knightlife-coordinator
spec:
  selector: { app: knightlife-coordinator }
  ports:
    - { name: http, port: 7878 }
