// WebSockets and requests, for the WebAssembly. Causes are thrown as strings, which it can read.

/** So many datagrams wait, in each direction, before more are lost. */
const BACKLOG = 4096;
const DATAGRAM = 1400;
/** In ms. A post may wait for other players' proofs. */
const REQUEST_TIME = 30_000;

const sockets = new Map<number, { socket: WebSocket; inbox: Uint8Array[] }>();
let opened = 0;

export function open_socket(url: string): number {
  let socket: WebSocket;
  try {
    socket = new WebSocket(url);
  } catch {
    throw location.protocol === "https:"
      ? "a page on HTTPS needs an https:// address"
      : "it is not an address";
  }
  const inbox: Uint8Array[] = [];
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) =>
    data instanceof ArrayBuffer && inbox.length < BACKLOG && inbox.push(new Uint8Array(data));
  sockets.set(++opened, { socket, inbox });
  return opened;
}

export function send_datagram(number: number, bytes: Uint8Array): void {
  const socket = sockets.get(number)?.socket;
  if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < BACKLOG * DATAGRAM)
    socket.send(bytes.slice());
}

export function next_datagram(number: number): Uint8Array | undefined {
  const open = sockets.get(number);
  if (open?.inbox.length === 0 && open.socket.readyState === WebSocket.CLOSED)
    throw "it has closed";
  return open?.inbox.shift();
}

export function close_socket(number: number): void {
  sockets.get(number)?.socket.close();
  sockets.delete(number);
}

/** It waits for the answer, as only a worker may. With one thread, the picture waits too. */
export function request(
  url: string,
  headers: string[],
  body: Uint8Array | undefined,
  largest: number,
): { status: number; body: Uint8Array } {
  const asking = new XMLHttpRequest();
  try {
    asking.open(body ? "POST" : "GET", url, false);
    asking.responseType = "arraybuffer";
    asking.timeout = crossOriginIsolated ? REQUEST_TIME : REQUEST_TIME / 10;
    for (let at = 0; at < headers.length; at += 2)
      asking.setRequestHeader(headers[at] ?? "", headers[at + 1] ?? "");
    asking.send(body?.slice());
  } catch {
    throw "it does not answer, or this page may not ask it";
  }
  const answer = new Uint8Array(asking.response as ArrayBuffer);
  if (answer.length > largest) throw "its answer is too long";
  return { status: asking.status, body: answer };
}
