# Build from the root of the repository: docker compose build
FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
COPY scripts/get_uv.py scripts/
ENV UV_PROJECT_ENVIRONMENT=/opt/fivedice UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
RUN python scripts/get_uv.py /opt/uv
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY service/fivedice service/fivedice
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable
RUN /opt/fivedice/bin/fivedice solve --all --cache-dir /var/cache/fivedice
COPY service/health_check.py /opt/fivedice/
# COPY keeps a file's mode, and the image's user owns none of the install.
RUN chmod -R a+rX /opt/fivedice

FROM python:3.11-slim
COPY --from=build /opt/fivedice /opt/fivedice
# A new volume that is mounted on the cache starts with these tables, and with their owner.
COPY --from=build --chown=65534:65534 /var/cache/fivedice /var/cache/fivedice
ENV FIVEDICE_CACHE_DIR=/var/cache/fivedice
ENV FIVEDICE_HOST=0.0.0.0 PATH=/opt/fivedice/bin:$PATH
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "/opt/fivedice/health_check.py"]
ENTRYPOINT ["fivedice"]
CMD ["serve"]
