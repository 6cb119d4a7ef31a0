import { type FastifyInstance, type FastifyServerOptions, LogController } from "fastify";

export interface LogStream {
  write(line: string): void;
}

/** One JSON object a line, with the field names that Cloud Logging reads. */
export function logOptions(stream: LogStream): FastifyServerOptions {
  return {
    // Fastify's own lines quote the address, whose query can hold the words of a search.
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: "requestId" }),
    logger: {
      stream,
      messageKey: "message",
      formatters: { level: (level) => ({ severity: level === "warn" ? "WARNING" : level.toUpperCase() }) },
    },
  };
}

/** Logs the route's pattern, and nothing that the caller wrote. */
export function logRequests(app: FastifyInstance): void {
  app.addHook("onResponse", ({ log, method, routeOptions, caller }, { statusCode, elapsedTime }, done) => {
    log.info(
      { method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime), user: caller?.userId },
      "request",
    );
    done();
  });
}
