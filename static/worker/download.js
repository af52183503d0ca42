// Downloads that notice a file that is missing, cut short, or replaced by an error page.

/** @typedef {{url: string, size: number}} Download A file whose size the build knows. */

const PACK_PATIENCE_MS = 20_000;
const SLOWEST_BYTES_PER_MS = 20;

export class Downloader {
  /**
   * @param {string} base The page's address.
   * @param {RequestCache} cache
   */
  constructor(base, cache) {
    this.base = base;
    this.cache = cache;
  }

  /** @param {Download} file */
  address(file) {
    return new URL(file.url, this.base).href;
  }

  /**
   * The file as a stream, which fails unless it has the right size.
   * @param {Download} file
   * @param {(bytes: number) => void} onBytes
   * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
   */
  async stream(file, onBytes) {
    const response = await fetch(this.address(file), { cache: this.cache });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    let received = 0;
    return response.body.pipeThrough(
      new TransformStream({
        transform(chunk, stream) {
          received += chunk.byteLength;
          onBytes(chunk.byteLength);
          stream.enqueue(chunk);
        },
        flush() {
          if (received !== file.size) throw new Error(`${received} of ${file.size} bytes`);
        },
      }),
    );
  }

  /**
   * Blocks until the file is here and `decode` has accepted it, as a Python import must.
   * @param {Download} file
   * @param {(bytes: Uint8Array) => Uint8Array} decode
   */
  now(file, decode) {
    try {
      return decode(this.#bytesNow(file, false));
    } catch (error) {
      if (error instanceof DOMException) throw error; // Nothing arrived, or not in time.
      // Something bad arrived, perhaps only from the browser's cache.
      return decode(this.#bytesNow(file, true));
    }
  }

  /**
   * @param {Download} file
   * @param {boolean} afresh
   */
  #bytesNow(file, afresh) {
    const request = new XMLHttpRequest();
    request.open("GET", this.address(file), false);
    request.responseType = "arraybuffer";
    request.timeout = PACK_PATIENCE_MS + file.size / SLOWEST_BYTES_PER_MS;
    if (afresh) request.setRequestHeader("Cache-Control", "no-cache");
    request.send();
    const bytes = new Uint8Array(request.response);
    if (request.status !== 200 || bytes.length !== file.size) {
      throw new Error(`status ${request.status}, ${bytes.length} of ${file.size} bytes`);
    }
    return bytes;
  }
}
