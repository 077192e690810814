# docker compose up --build --scale api=4
services:
  api:
    build:
      context: .
      dockerfile: service/Dockerfile
    environment:
      - FIVEDICE_WORKERS
    deploy:
      replicas: 2
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  proxy:
    image: nginx:1.30-alpine
    user: "101:101"
    environment:
      LISTEN: "8000"
      # Docker's DNS lists every replica of `api`; `resolve` follows it as they come and go.
      REPLICAS: "resolver 127.0.0.11 valid=5s ipv6=off; server api:8000 resolve max_fails=0;"
      FIVEDICE_RATE_LIMIT: "${FIVEDICE_RATE_LIMIT:-20000}"
    entrypoint:
      - sh
      - -c
      - >-
        envsubst '$$LISTEN $$REPLICAS $$FIVEDICE_RATE_LIMIT' < /etc/fivedice/nginx.conf > /tmp/nginx.conf
        && exec nginx -e stderr -p /tmp -c /tmp/nginx.conf
    volumes:
      - ./service/nginx.conf:/etc/fivedice/nginx.conf:ro
    ports:
      - "127.0.0.1:8000:8000"
    depends_on:
      api:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped
