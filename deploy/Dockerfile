FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --home-dir /var/lib/ghsync ghsync \
    && install -d -o ghsync -m 0700 /var/lib/ghsync

USER ghsync
ENV GHSYNC_HOME=/var/lib/ghsync
EXPOSE 3000
# The container's own interfaces. compose.yaml publishes the port on the host's loopback alone.
CMD ["ghsync", "up", "--host", "0.0.0.0"]
