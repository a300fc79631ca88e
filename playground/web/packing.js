// Bytes as compressed text.

/**
 * @param {Uint8Array<ArrayBuffer> | string} input
 * @param {CompressionStream | DecompressionStream} stream
 */
async function through(input, stream) {
  const output = new Response(new Blob([input]).stream().pipeThrough(stream));
  return new Uint8Array(await output.arrayBuffer());
}

/**
 * The bytes of gzip data in base64. It fails if they are cut short or damaged, as gzip ends with a
 * checksum.
 * @param {string} text In either alphabet of base64.
 */
export async function unpack(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return through(bytes, new DecompressionStream("gzip"));
}

/**
 * A text as gzip data, in the alphabet of base64 that suits an address.
 * @param {string} text
 */
export async function pack(text) {
  const bytes = await through(text, new CompressionStream("gzip"));
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
