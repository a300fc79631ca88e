// The worker. The script before this one, from wasm-bindgen, loads the library.
/* global wasm_bindgen */

/** @param {MessageEvent<{ module: WebAssembly.Module, request: object, bytes?: Uint8Array }>} event */
onmessage = ({ data: { module, request, bytes } }) => {
  try {
    wasm_bindgen.initSync({ module });
    const reply = wasm_bindgen.answer(JSON.stringify(request), bytes ?? new Uint8Array());
    postMessage(JSON.parse(reply));
  } catch (error) {
    const message = `the solver failed, perhaps for lack of memory (${error})`;
    postMessage({ failure: { message }, isFatal: true });
  }
};
