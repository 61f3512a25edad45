import create from "compiled-library";
/* global lifelabWasm */
/** @import { Library } from "compiled-library" */

export async function compileLibrary() {
  const text = atob(lifelabWasm);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

/**
 * An instance, with a memory of its own.
 * @param {WebAssembly.Module} compiled
 * @returns {Promise<Library>}
 */
export const startLibrary = (compiled) =>
  new Promise((resolve, reject) =>
    create({
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(compiled, imports).then(done).catch(reject),
    }).then(resolve, reject),
  );

/**
 * Calls `use` with a copy of the bytes in the library's memory. Returns false if out of memory.
 * @param {Library} library
 * @param {Uint8Array} bytes
 * @param {(address: number, size: number) => void} use
 */
export function withCopy(library, bytes, use) {
  const address = library._malloc(bytes.length);
  if (address === 0) return false;
  library.HEAPU8.set(bytes, address);
  use(address, bytes.length);
  library._free(address);
  return true;
}

/**
 * The JSON object that a message starts with.
 * @param {Uint8Array} message
 */
export const lineOf = (message) =>
  JSON.parse(new TextDecoder().decode(message.subarray(0, message.indexOf(10))));

/**
 * The reply to a request that the library could not receive or finish.
 * @param {number} request
 * @param {string} error
 */
export const failureReply = (request, error) =>
  new TextEncoder().encode(`${JSON.stringify({ type: "reply", request, error })}\n`);
