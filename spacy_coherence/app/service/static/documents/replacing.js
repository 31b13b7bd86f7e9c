// Which document the editor holds after an edit. A text that is replaced or deleted as a whole stays
// a document, and the editor is that document again once its text returns, by Undo or by Paste.

import { BLANK } from "../text/draft.js";
import { newId, readRecord, removeRecord } from "./storage.js";
import { isWorthKeeping, keepWhatIsLost } from "./versions.js";

const MOST_REPLACED = 10;

const wordsOf = (text) => new Set(text.match(/\p{L}+/gu));

function livesOnIn(text, other) {
  const [own, others] = [[...wordsOf(text)], wordsOf(other)];
  return isWorthKeeping(text) && own.filter((word) => others.has(word)).length > own.length / 2;
}

const isRelated = (a, b) => livesOnIn(a, b) || livesOnIn(b, a);

export function afterEdit(before, edited, removed) {
  const wasEmpty = !isWorthKeeping(before.text);
  const isReplaced = !wasEmpty && removed > before.text.length / 2 && !isRelated(before.text, edited.text);
  if (!wasEmpty && !isReplaced) {
    keepWhatIsLost(before, edited.text, removed);
    return edited;
  }
  const ids = [...(isReplaced ? [before.id] : []), ...(before.replaces ?? [])];
  const left = ids.map(readRecord).filter(Boolean);
  const earlier = left.find(({ text }) => livesOnIn(text, edited.text));
  const replaces = ids.filter((id) => id !== earlier?.id).slice(0, MOST_REPLACED);
  const isRenamed = edited.name !== left[0]?.name;
  if (earlier) {
    if (wasEmpty) removeRecord(before.id);
    return { ...returned(earlier, edited), name: isRenamed ? edited.name : earlier.name, replaces };
  }
  // A text that is typed anew keeps the name and the file. One that is pasted is another.
  const isPasted = isWorthKeeping(edited.text) && (isReplaced || edited.text.length > before.text.length + 1);
  const isAnother = isPasted && left.length > 0 && !isRelated(left[0].text, edited.text);
  const own = isAnother && { ...BLANK, name: isRenamed ? edited.name : "" };
  return { ...edited, ...own, id: isReplaced ? newId() : before.id, replaces };
}

function returned(earlier, edited) {
  keepWhatIsLost(earlier, edited.text, earlier.text.length);
  const { dismissed } = earlier.text === edited.text ? earlier : edited;
  return { ...edited, id: earlier.id, file: earlier.file, dismissed };
}
