# docker compose up --build --scale api=4
services:
  # Fills the cache that the replicas share, and exits.
  solve:
    build: &build
      context: .
      dockerfile: service/Dockerfile
    command: [solve, --all, --rulesets, /rulesets]
    volumes: &volumes
      # Your folder, as in FIVEDICE_RULESETS=./house-rules, or else an empty volume.
      - "${FIVEDICE_RULESETS:-no-rulesets}:/rulesets:ro"
      - "tables:/var/cache/fivedice"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  api:
    build: *build
    environment:
      - FIVEDICE_WORKERS
      - FIVEDICE_CORS_ORIGINS
      - FIVEDICE_SOLVE_REQUESTS
      - FIVEDICE_ACCESS_LOG
      - FIVEDICE_RULESETS=/rulesets
      # Docker gives the proxy an address in one of these. No replica has a published port.
      - FIVEDICE_TRUSTED_PROXIES=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes: *volumes
    depends_on:
      solve:
        condition: service_completed_successfully
    deploy:
      replicas: 2
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  proxy:
    build:
      context: .
      dockerfile: service/proxy.Dockerfile
    environment:
      LISTEN: "8000"
      # Docker's DNS lists every replica of `api`, and nginx follows it as they come and go.
      RESOLVER: 127.0.0.11
      REPLICAS: api:8000
      FIVEDICE_CORS_ORIGINS: "${FIVEDICE_CORS_ORIGINS:-}"
      FIVEDICE_RATE_LIMIT: "${FIVEDICE_RATE_LIMIT:-20000}"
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

volumes:
  no-rulesets:
  tables:
