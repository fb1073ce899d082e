# Any Debian image with Python 3.11 or newer will do.
ARG BASE=docker.io/library/python:3.14-slim

FROM ${BASE} AS build
WORKDIR /src
RUN python3 -m venv /opt/wartable
ENV PATH=/opt/wartable/bin:$PATH PIP_NO_CACHE_DIR=1
COPY requirements/run.txt .
# py-rattler only fetches a Redis where there is none, and this image has Debian's.
RUN pip install --require-hashes --requirement run.txt && pip uninstall --yes py-rattler
COPY . .
RUN pip install --no-deps . && pip uninstall --yes pip setuptools

FROM ${BASE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 10001 --no-create-home wartable \
    && install --directory --owner wartable --group wartable /data
COPY --from=build /opt/wartable /opt/wartable

# A container's own address is no use in an invite.
ENV PATH=/opt/wartable/bin:$PATH \
    WARTABLE_HOST=0.0.0.0 \
    WARTABLE_DATA_DIR=/data \
    WARTABLE_NO_HOME_NETWORK=1
USER 10001:10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["python3", "-c", "import http.client, os; port = next(filter(str.isdigit, [os.getenv('WARTABLE_PORT', ''), os.getenv('PORT', ''), '8765'])); server = http.client.HTTPConnection('127.0.0.1', int(port)); server.request('GET', '/livez'); raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["wartable-server"]
