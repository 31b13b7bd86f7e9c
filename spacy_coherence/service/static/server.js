// Asking the server. Its offsets count code points, and the editor's count UTF-16 units.

import { language, words } from "./words.js";

export class Refusal extends Error {
  constructor(message, isPassing) {
    super(message);
    this.isPassing = isPassing;
  }
}

async function post(path, options) {
  let response, reply;
  try {
    response = await fetch(path, { method: "POST", ...options });
    reply = await response.json();
  } catch {
    throw new Refusal(words.unreachable, true);
  }
  if (response.ok) return reply;
  throw new Refusal(words.byStatus[response.status] ?? reply.detail, response.status === 503);
}

function postText(path, text, signal) {
  // Half of a surrogate pair becomes one other unit, which leaves all offsets as they are.
  const body = JSON.stringify({ text: text.replace(/\p{Cs}/gu, "\ufffd"), messages: language });
  return post(path, { body, signal, headers: { "Content-Type": "application/json" } });
}

function rangesIn(text) {
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return ({ start, end }) => ({ from: units[start], to: units[end] });
}

export async function review(text, signal) {
  const result = await postText("editor/review", text, signal);
  const range = rangesIn(text);
  const sentences = result.sentences.map(range);
  const findings = result.findings.map((finding) => {
    const { from, to } = range(finding);
    const sentence = sentences.find((other) => from < other.to);
    return {
      ...finding,
      from,
      to,
      related: finding.related && range(finding.related),
      edits: finding.edits.map(([start, end, insert]) => ({ ...range({ start, end }), insert })),
      // The same while the rest of the text changes.
      key: [finding.code, from - sentence.from, text.slice(sentence.from, sentence.to)].join(" "),
    };
  });
  const chains = result.entities.map((entity) => entity.mentions.map(range));
  return { ...result, sentences, findings, chains };
}

export async function suggest(text, signal) {
  const range = rangesIn(text);
  return (await postText("suggestions", text, signal)).map(({ message, edits }) => ({
    message,
    edits: edits.map((edit) => ({ ...range(edit), insert: edit.text })),
  }));
}

export async function readFile(file) {
  return (await post(`open?name=${encodeURIComponent(file.name)}`, { body: file })).text;
}
