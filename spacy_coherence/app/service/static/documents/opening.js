// Each file that is chosen or dropped becomes a document of its own.

import setup from "../../editor/setup.js";
import { $ } from "../dom.js";
import { say, unsay } from "../notices.js";
import { Refusal, patiently, readFile } from "../server.js";
import { words } from "../words/index.js";
import { startNew } from "./current.js";
import { keepOriginal } from "./originals.js";
import { newId } from "./storage.js";

async function openAll(files, folders = []) {
  const problems = folders.map((name) => words.notOpened(name, words.refusals.folder));
  let opened = 0;
  ["open", "original"].forEach(unsay);
  for (const file of files) {
    say("opening", words.opening(file.name), { isProblem: false, isLasting: true });
    try {
      await patiently(open(file), () => say("opening", words.notOpened(file.name, words.noAnswerYet)));
      opened += 1;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(words.notOpened(file.name, error.message));
    }
  }
  unsay("opening");
  const remarks = opened > 1 ? [...problems, words.openedSeveral(opened)] : problems;
  if (remarks.length) say("open", remarks.join(" "), { isProblem: problems.length > 0 });
}

async function open(file) {
  if (file.size > setup.most_file_bytes) throw new Refusal("file_too_large");
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal("unreadable")));
  const { text, kind, name, trailer } = await readFile(file.name, bytes);
  const key = newId();
  const isKept = kind === "other" || (await keepOriginal(key, bytes));
  const suffix = name.match(/\.[^.]*$/)?.[0] ?? "";
  // The editor has one kind of line end. Save restores the file's own.
  startNew({ text: text.replace(/\r\n?/g, "\n"), name, file: { key, kind, suffix, trailer } });
  if (!isKept) say("original", words.originalNotStored(name));
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "drop") return;
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const isFolder = (item) => item.webkitGetAsEntry()?.isDirectory;
  openAll(
    items.filter((item) => !isFolder(item)).map((item) => item.getAsFile()),
    items.filter(isFolder).map((item) => item.webkitGetAsEntry().name),
  );
}

export function connectOpening() {
  $("open").onclick = () => $("file").click();
  $("file").onchange = ({ target }) => {
    openAll([...target.files]);
    target.value = "";
  };
  // Before CodeMirror, which would read any file as plain text.
  for (const type of ["dragover", "drop"]) addEventListener(type, onDrag, { capture: true });
}
