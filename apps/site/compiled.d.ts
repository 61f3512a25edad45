// What scripts/build-site puts around worker.js.

/** library.wasm, gzipped and in base64. A task's worker lacks it. */
declare const lifelabWasm: string;
/** The whole of the worker's code. */
declare function lifelabWorker(): void;

/** The functions of exports.cpp. Hosts and bytes are addresses in `HEAPU8`. */
declare module "compiled-library" {
  export interface Caller {
    send(bytes: Uint8Array<ArrayBuffer>): void;
    startTask?(request: number, order: Uint8Array<ArrayBuffer>): void;
    stopTask?(request: number): void;
  }
  export interface Library {
    /** Set it before each call. */
    caller: Caller;
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(bytes: number): void;
    _open_host(): number;
    _close_host(host: number): void;
    _receive(host: number, message: number, size: number): void;
    _tick(host: number): number;
    _deliver(host: number): void;
    _answer(request: number, order: number, size: number): void;
  }
  export default function create(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Library>;
}
