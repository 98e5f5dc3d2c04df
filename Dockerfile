FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/cronogram && /opt/cronogram/bin/pip install --no-cache-dir '.[mcp,postgres]'

FROM python:3.13-slim
COPY --from=build /opt/cronogram /opt/cronogram
RUN useradd --uid 10001 --home-dir /data --no-create-home cronogram \
    && install --directory --owner cronogram --group cronogram --mode 700 /data
ENV PATH=/opt/cronogram/bin:$PATH \
    XDG_DATA_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["cronogram"]
CMD ["run"]
