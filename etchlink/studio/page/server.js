/** @import { Form, Opening, Picture } from "./types" */

export const MOST_BYTES = 8_000_000;

/** @type {{ form: Form, opened: Opening | null, run: string }} `opened` is the file on the command line. */
export const { form, opened, run } = await (await fetch("/start")).json();

/**
 * Aborting a request stops the server's work on it. A refusal is thrown.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
export async function ask(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal }).catch(() => {
    throw new Error("The studio has stopped. Start it again with `etchlink studio`; your design is kept.");
  });
  if (!response.ok) throw new Error((await response.json()).refusal);
  return response;
}

/**
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<Picture>}
 */
export async function fetchPicture(body, signal) {
  const bytes = await (await ask("/preview", body, signal)).arrayBuffer();
  const length = new DataView(bytes).getUint32(0, true);
  /** @type {Picture} */
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  const numbers = new Float32Array(bytes, 4 + length);
  let end = head.layers.reduce((count, layer) => count + layer.strokes, 0);
  const strokes = Array.from(numbers.subarray(0, end), (size) => {
    end += 2 * size;
    return numbers.subarray(end - 2 * size, end);
  });
  return { ...head, strokes, centres: numbers.subarray(end) };
}
