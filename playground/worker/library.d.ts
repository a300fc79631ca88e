// What wasm-bindgen's script defines.

declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): void;
  answer(request: string, bytes: Uint8Array): string;
};
