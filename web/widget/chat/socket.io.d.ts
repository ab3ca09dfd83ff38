// The slim build leaves out the debug logger, which would read and obey the page's localStorage.
declare module "socket.io-client/dist/socket.io.slim.js" {
  interface Socket {
    on<Payload>(event: string, listener: (payload: Payload) => void): Socket;
    off(): Socket;
    close(): Socket;
  }
  export default function io(origin: string, options: object): Socket;
}
