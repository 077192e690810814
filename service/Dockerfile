# Build from the root of the repository: docker compose build
FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
COPY scripts scripts
ENV UV_PROJECT_ENVIRONMENT=/opt/fivedice UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
RUN python scripts/get_uv.py /opt/uv
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY service/fivedice service/fivedice
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
COPY --from=build /opt/fivedice /opt/fivedice
ENV FIVEDICE_HOST=0.0.0.0 PATH=/opt/fivedice/bin:$PATH
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', os.environ.get('FIVEDICE_PORT', 8000)); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["fivedice"]
CMD ["serve"]
