# Fill it in with envsubst, as docs/team.md shows.
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: rubber-duck
  annotations:
    # The server does its own sign-in. A grant to allUsers would do too, but many organisations forbid one.
    run.googleapis.com/invoker-iam-disabled: "true"
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/minScale: "0"
        autoscaling.knative.dev/maxScale: "10"
        run.googleapis.com/cloudsql-instances: ${PROJECT}:${REGION}:rubber-duck
    spec:
      serviceAccountName: rubber-duck@${PROJECT}.iam.gserviceaccount.com
      containerConcurrency: 40
      timeoutSeconds: 30
      containers:
        - image: ${REGION}-docker.pkg.dev/${PROJECT}/rubber-duck/server:${TAG}
          ports:
            - containerPort: 8080
          resources:
            limits:
              cpu: "1"
              # It idles far below this, but storing the largest record takes about 600 MB.
              memory: 1Gi
          startupProbe:
            httpGet:
              path: /ready
            periodSeconds: 1
            failureThreshold: 30
          livenessProbe:
            httpGet:
              path: /health
          env:
            - name: OPENAI_API_KEY
              valueFrom:
                secretKeyRef: { name: rubber-duck-openai-key, key: latest }
            - name: RUBBER_DUCK_SIGNING_SECRET
              valueFrom:
                secretKeyRef: { name: rubber-duck-signing-secret, key: latest }
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: rubber-duck-database-url, key: latest }
            - name: GOOGLE_CLIENT_ID
              value: "${GOOGLE_CLIENT_ID}"
            - name: RUBBER_DUCK_ALLOWLIST
              value: "${RUBBER_DUCK_ALLOWLIST}"
            - name: RUBBER_DUCK_CORS_ORIGINS
              value: chrome-extension://jejhnbgnlceifihppnohnighmkfkoebg
            # Cloud Run's own front end. A load balancer before it makes this 2.
            - name: RUBBER_DUCK_PROXY_HOPS
              value: "1"
