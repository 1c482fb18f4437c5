FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --silent && npm install --global --prefix /installed countersign-*.tgz

FROM node:24-slim
COPY --from=build /installed /usr/local
RUN install -d -o node -g node -m 700 /data
USER node
VOLUME /data
ENV COUNTERSIGN_DATA=/data COUNTERSIGN_HOST=0.0.0.0 COUNTERSIGN_PORT=4100
EXPOSE 4100
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.COUNTERSIGN_PORT}/healthz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["countersign"]
CMD ["serve"]
