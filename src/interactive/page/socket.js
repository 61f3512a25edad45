/** @returns {import("./types.js").Transport} to the server that this page came from */
export function socketTransport() {
  /** @type {WebSocket} */
  let socket;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const waiting = [];
  return {
    open(receive, lost) {
      socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => waiting.splice(0).forEach((bytes) => socket.send(bytes));
      socket.onmessage = (event) => receive(new Uint8Array(event.data));
      socket.onclose = lost;
    },
    send(bytes) {
      if (socket.readyState === WebSocket.CONNECTING) waiting.push(bytes);
      else socket.send(bytes);
    },
    // Another run of the server has another token, and another world.
    memory: {
      getItem: (key) => sessionStorage.getItem(key + location.search),
      setItem: (key, value) => sessionStorage.setItem(key + location.search, value),
    },
  };
}
