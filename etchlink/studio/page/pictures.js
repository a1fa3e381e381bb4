// Small pictures. They are drawn one at a time, only while they can be seen, and only while the preview rests.
import { make } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask, form } from "./server.js";
import { state, watch } from "./state.js";

const MOST_KEPT = 200;
const PAUSE = 400;

/** @type {Map<HTMLElement, string>} Each frame, with the request for its picture. */
const wanted = new Map();
/** @type {Set<Element>} */
const seen = new Set();
/** @type {Map<string, string>} By request, the picture's address; empty if it was refused. */
const drawn = new Map();
/** @type {{ body: string, stop: AbortController } | null} */
let current = null;
/** @type {Set<string>} */
const samples = new Set();
let timer = 0;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) isIntersecting ? seen.add(target) : seen.delete(target);
  review();
});

/** A frame that will hold the picture for a request. */
export function pictureOf(body = "", frame = make("i", {}, make("img", { alt: "" }))) {
  if (!wanted.has(frame)) observer.observe(frame);
  wanted.set(frame, body);
  fill(frame, body);
  return frame;
}

/** @param {object} design For a picture that never changes, and so is drawn once for each release. */
export function sampleOf(design) {
  const body = JSON.stringify({ design });
  samples.add(body);
  return pictureOf(body);
}

/**
 * @param {HTMLElement} frame
 * @param {string} body
 */
function fill(frame, body) {
  const [image, address] = [frame.querySelector("img"), drawn.get(body)];
  frame.className = address ? "" : address === "" ? "refused" : "waiting";
  if (image && address && image.src !== address) image.src = address;
}

function review() {
  if (current && (state.isDrawing || ![...wanted.values()].includes(current.body))) current.stop.abort();
  clearTimeout(timer);
  timer = setTimeout(drawNext, PAUSE);
}

/**
 * @param {string} body
 * @param {AbortSignal} signal
 */
async function fetched(body, signal) {
  const key = samples.has(body) && `${form.release} ${body}`;
  const blob = (key && (await recall(key))) || (await (await ask("/picture", body, signal)).blob());
  if (key) remember(key, blob).catch(() => {});
  return blob;
}

async function drawNext() {
  const [, body] = [...wanted].find(([frame, own]) => own && seen.has(frame) && !drawn.has(own)) ?? [];
  if (current || state.isDrawing || !body) return;
  const stop = new AbortController();
  current = { body, stop };
  try {
    drawn.set(body, URL.createObjectURL(await fetched(body, stop.signal)));
  } catch {
    if (!stop.signal.aborted) drawn.set(body, "");
  }
  current = null;
  for (const [old, address] of [...drawn].slice(0, -MOST_KEPT)) {
    URL.revokeObjectURL(address);
    drawn.delete(old);
  }
  for (const [frame, own] of wanted) fill(frame, own);
  drawNext();
}

watch(review);
