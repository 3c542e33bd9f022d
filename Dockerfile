FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /source
COPY pyproject.toml hatch_build.py uv.lock README.md LICENSE ./
COPY bot bot
COPY engine engine
COPY render render
ENV UV_PROJECT_ENVIRONMENT=/opt/pandemic-bot
# The computer player is compiled for this processor. On another, it compiles once more, into /data.
RUN uv sync --frozen --no-dev --no-editable --compile-bytecode --no-cache \
    && XDG_CACHE_HOME=/opt/pandemic-bot/.cache /opt/pandemic-bot/bin/python -I -c \
    "from engine.advisor.player import core; core.load()"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/pandemic-bot /opt/pandemic-bot
RUN useradd --uid 10001 --no-create-home pandemic && install -d -o pandemic -m 700 /data
ENV PATH=/opt/pandemic-bot/bin:$PATH \
    PANDEMIC_DATABASE=/data/pandemic.db \
    XDG_CACHE_HOME=/data/.cache \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["pandemic-bot", "health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["pandemic-bot"]
CMD ["run"]
