import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";

/** A request that a test server received. */
export interface Request {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A running test server, with everything that it has been sent. */
export interface Server {
  url: string;
  requests: Request[];
  close(): void;
}

/** Starts an HTTP server on a free loopback port, or on the Unix socket at `socket`. */
export async function startServer(
  answer: (request: Request, response: ServerResponse) => void,
  socket?: string,
): Promise<Server> {
  const requests: Request[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, body: await text(incoming).catch(() => "") };
    requests.push(request);
    answer(request, response);
  });
  server.listen(socket ? { path: socket } : { host: "127.0.0.1", port: 0 }).unref();
  await once(server, "listening");
  const address = server.address();
  return {
    url: typeof address === "object" ? `http://127.0.0.1:${address?.port}` : address,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
