import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** Reserves a port as internal/freeport does, until this worker ends. */
export async function freePort(): Promise<number> {
  for (let triesLeft = 1000; ; triesLeft--) {
    const port = randomInt(20000, 32000);
    const lock = createSocket("udp4").unref();
    const probe = createServer();
    try {
      await once(lock.bind(port, "127.0.0.1"), "listening");
      await once(probe.listen(port, "127.0.0.1"), "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      lock.close();
      if (triesLeft === 0) throw error;
    }
  }
}
