// Opening files, and saving the design.
import { byId, chooseFile, commitTyping, messageOf, saveFile } from "./dom.js";
import { request } from "./drafts.js";
import { addFromFile } from "./items.js";
import { readPuzzle } from "./puzzle.js";
import { ask, MOST_BYTES } from "./server.js";
import { complain, open, readFile, state, until, work } from "./state.js";

export function buildFiles() {
  byId("open").onclick = () => chooseFile(takeFile, ".toml,.svg");
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    takeFile(file);
  };
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }

  const [text, copy] = [byId("design-text", HTMLTextAreaElement), byId("copy")];
  byId("show-design").onclick = async () => {
    text.value = await designFile().catch(messageOf);
    copy.textContent = "Copy";
    byId("design-dialog", HTMLDialogElement).showModal();
  };
  byId("save").onclick = byId("save-too").onclick = saveDesign;
  copy.onclick = async () => {
    text.select();
    copy.textContent = await navigator.clipboard.writeText(text.value).then(
      () => "Copied",
      () => "Press Ctrl-C",
    );
  };
}

/** @param {File} file */
function takeFile(file) {
  if (/\.(toml|svg)$/i.test(file.name)) openFile(file);
  else if (file.type.startsWith("image/")) addFromFile("logo", file);
  else readPuzzle(file);
}

/** @param {File} file A design, an SVG that Etchlink wrote, or any other SVG, which is taken for a logo. */
function openFile(file) {
  // An SVG's recipe stands before its ink, so the head of a large one is enough.
  const head = /\.svg$/i.test(file.name) ? new File([file.slice(0, MOST_BYTES)], file.name) : file;
  readFile({ at: "", path: "/open", file: head }, open, (error) =>
    messageOf(error).includes("no Etchlink recipe") ? addFromFile("logo", file) : complain("", error),
  );
}

/** The design as it has been typed, whether or not it has been drawn. */
async function designFile() {
  commitTyping();
  await until(() => !state.uploads.length);
  return (await ask("/save", request(work.draft))).text();
}

export function saveDesign() {
  designFile().then(
    (text) => saveFile(new Blob([text], { type: "application/toml" }), "design.toml"),
    (error) => complain("", `The design was not saved. ${messageOf(error)}`),
  );
}
