ARG NODE_VERSION=22

# The full image has the compiler that better-sqlite3 needs where no prebuilt binary can be had.
FROM node:${NODE_VERSION}-bookworm AS dependencies
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm pkg delete scripts.prepare && npm ci --omit=dev --omit=optional --no-audit --no-fund

FROM node:${NODE_VERSION}-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM node:${NODE_VERSION}-bookworm-slim
COPY --from=dependencies /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY package.json LICENSE /app/
RUN chmod +x /app/dist/cli.cjs \
    && ln -s /app/dist/cli.cjs /usr/local/bin/ensayo \
    && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production ENSAYO_DATA=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["node", "-e", "fetch('http://127.0.0.1:7420/healthz?ready=true').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["ensayo"]
CMD ["serve", "--host", "0.0.0.0", "--url", "http://localhost:7420"]
