// Asking the server. Its offsets count code points, and the editor's count UTF-16 units.

import { language, words } from "./words/index.js";

// `code` names the cause, and the message is in the page's language.
export class Refusal extends Error {
  constructor(code, { detail, ranges = [] } = {}) {
    super(words.refusals[code] ?? (language === "en" && detail ? detail : words.refusals.other));
    Object.assign(this, { code, ranges });
  }

  get isPassing() {
    return this.code === "unreachable" || this.code === "busy";
  }
}

const PATIENCE = 12_000; // milliseconds

// A long text may take longer, so the request goes on while the writer is told.
export function patiently(request, onSlow) {
  const timer = setTimeout(onSlow, PATIENCE);
  return request.finally(() => clearTimeout(timer));
}

async function post(path, options, read = (response) => response.json()) {
  let problem;
  try {
    const response = await fetch(path, { method: "POST", ...options });
    if (response.ok) return await read(response);
    problem = await response.json();
  } catch {
    throw new Refusal("unreachable");
  }
  throw new Refusal(problem.code, problem);
}

function postText(path, text, { switches, trailer = "" }, signal) {
  // Half of a surrogate pair becomes one other unit, which leaves all offsets as they are.
  const whole = text.replace(/\p{Cs}/gu, "\ufffd");
  const body = JSON.stringify({ text: whole + trailer, messages: language, switches });
  return post(path, { body, signal, headers: { "Content-Type": "application/json" } });
}

// Turns whatever has `start` and `end` into the same with `from` and `to`.
export function rangesIn(text) {
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return ({ start, end, ...rest }) => ({ ...rest, from: units[start] ?? text.length, to: units[end] ?? text.length });
}

const editsIn = (range) => (edits) => edits.map(({ text, ...at }) => ({ ...range(at), insert: text }));

export async function review(text, circumstances, signal) {
  const { entities, ...result } = await postText("editor/review", text, circumstances, signal);
  const range = rangesIn(text);
  return {
    ...result,
    sentences: result.sentences.map(range),
    cause: result.cause && range(result.cause),
    headings: result.headings.map(range),
    unchecked: result.unchecked.map(range),
    chains: entities.map((entity) => entity.mentions.map(range)),
    links: result.links.map((link) => ({ ...link, names: link.entities.map((i) => entities[i].name) })),
    findings: result.findings.map((finding) => ({
      ...range(finding),
      places: finding.places.map(range),
      related: finding.related && range(finding.related),
      edits: finding.edits.map(editsIn(range)),
    })),
  };
}

export async function suggest(text, circumstances, signal) {
  const range = rangesIn(text);
  const found = await postText("editor/suggestions", text, circumstances, signal);
  return found.map((suggestion) => ({ ...range(suggestion), edits: editsIn(range)(suggestion.edits) }));
}

export const readFile = (name, bytes) => post(`editor/open?${new URLSearchParams({ name })}`, { body: bytes });

export function writeFile(kind, original, text) {
  const query = new URLSearchParams({ kind, size: original.byteLength });
  return post(`editor/save?${query}`, { body: new Blob([original, text]) }, (response) => response.blob());
}
