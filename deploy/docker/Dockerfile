# The bot. From the checkout's root: docker build -f deploy/docker/Dockerfile .
FROM python:3.12.11-slim-bookworm

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONUNBUFFERED=1
# With FriBiDi, Pillow can put Hebrew and Arabic names on a chart.
RUN apt-get update && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
COPY requirements/base.txt /src/requirements/
RUN pip install --requirement /src/requirements/base.txt
COPY . /src
RUN pip install --no-deps /src \
    && useradd --uid 10001 --create-home wood \
    && install -d --owner wood --group wood /data /cache

USER 10001
WORKDIR /data
VOLUME ["/data", "/cache"]
ENV WOOD_DATA_DIR=/data XDG_CACHE_HOME=/cache \
    WOOD_OBSERVATORY_HOST=0.0.0.0 WOOD_OBSERVATORY_PORT=8420 \
    WOOD_MONITOR_HOST=0.0.0.0 WOOD_MONITOR_PORT=8421
EXPOSE 8420 8421
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen('http://127.0.0.1:%s/healthz' % os.environ['WOOD_MONITOR_PORT'])"]
ENTRYPOINT ["wood"]
CMD ["serve"]
