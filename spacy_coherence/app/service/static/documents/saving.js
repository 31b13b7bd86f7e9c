// Giving the document back, as the file that it came from if that can be done.

import { element } from "../dom.js";
import { say, unsay } from "../notices.js";
import { Refusal, patiently, rangesIn, writeFile } from "../server.js";
import { goTo } from "../text/actions.js";
import { draft } from "../text/draft.js";
import { view } from "../text/editor.js";
import { change } from "../text/notes.js";
import { words } from "../words/index.js";
import { firstWords } from "./library.js";
import { readOriginal } from "./originals.js";

export async function save() {
  const { doc } = view.state;
  const { name: given, file } = view.state.field(draft);
  const text = doc.toString();
  const suffix = file?.suffix ?? given.match(/\.(md|markdown|tex|txt)$/i)?.[0] ?? ".txt";
  const stem = (suffix && given.endsWith(suffix) ? given.slice(0, -suffix.length) : given) || firstWords(text);
  unsay("save");
  view.dispatch({ effects: change.of({ unsaved: [] }) });
  if (!file || file.kind === "other") return download(text, stem + suffix);
  const run = () => download(view.state.doc.toString(), `${stem}.txt`);
  const refuse = (cause) => say("save", words.notSaved(stem + suffix, cause), { action: { label: words.saveAsText, run } });
  try {
    const original = await readOriginal(file.key);
    if (!original) throw new Refusal("original_lost");
    download(await patiently(writeFile(file.kind, original, text), () => refuse(words.noAnswerYet)), stem + suffix);
    unsay("save");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
    if (error.ranges.length && view.state.doc === doc) showUnsaved(error.ranges.map(rangesIn(text)));
  }
}

function showUnsaved(ranges) {
  // A deletion has no characters of its own, so its neighbours are marked.
  const widened = ({ from, to }) => ({ from: Math.max(from - 3, 0), to: Math.min(to + 3, view.state.doc.length) });
  goTo(view, ranges[0].from, { unsaved: ranges.map((range) => (range.from < range.to ? range : widened(range))) });
}

function download(content, name) {
  // With any other type, a browser may add a suffix to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
