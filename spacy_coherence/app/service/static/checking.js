// When the text is checked.

import setup from "../editor/setup.js";
import { $ } from "./dom.js";
import { say, unsay } from "./notices.js";
import { Refusal, patiently, review, suggest } from "./server.js";
import { switches } from "./settings.js";
import { draft } from "./text/draft.js";
import { view } from "./text/editor.js";
import { change } from "./text/notes.js";
import { countWords, words } from "./words/index.js";

// In milliseconds. Suggestions take the server a while, so they wait for a real pause.
const AFTER_TYPING = 250;
const BEFORE_SUGGESTIONS = 1500;
const BEFORE_RETRY = 3000;

let timer;
let asking = new AbortController();

export function checkSoon(isTyping = false) {
  showStatus(words.checking, true);
  plan(check, isTyping ? AFTER_TYPING : 0);
}

// Whatever was planned or asked for an earlier text is dropped.
function plan(step, delay) {
  clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
  timer = setTimeout(attempt, delay, step, asking.signal);
}

// What the server has not said is never shown as its result.
async function attempt(step, signal) {
  const giveUp = (search, message, action) => {
    note(step === check ? { review: null, link: null } : { search });
    if (step === check) showStatus("", false);
    say("check", message, { isLasting: true, action });
  };
  const again = { label: words.tryAgain, run: () => checkSoon() };
  try {
    await patiently(step(view.state.doc.toString(), signal), () => giveUp("slow", words.noAnswerYet, again));
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    if (error.isPassing) plan(check, BEFORE_RETRY);
    if (error.isPassing) giveUp("failed", `${error.message} ${words.retrying}`);
    else giveUp("failed", error.message, error.code !== "too_long" && again);
  }
}

async function check(text, signal) {
  if (text.length > setup.most_characters && [...text].length > setup.most_characters) {
    throw new Refusal("too_long");
  }
  const result = await review(text, circumstances(), signal);
  if (signal.aborted) return;
  const hasOrder = result.score !== null && result.sentences.length > 2;
  note({ review: result, link: null, previewed: null, suggestions: hasOrder ? null : [], search: "searching" });
  unsay("check");
  const counts = [words.wordCount(countWords(text)), words.sentenceCount(result.sentences.length)];
  showStatus([...counts, setup.pipeline.name].join(" · "), false);
  if (hasOrder) plan(lookForMoves, BEFORE_SUGGESTIONS);
}

async function lookForMoves(text, signal) {
  const suggestions = await suggest(text, circumstances(), signal);
  if (signal.aborted) return;
  note({ suggestions });
  unsay("check");
}

const circumstances = () => ({ switches, trailer: view.state.field(draft).file?.trailer });
const note = (values) => view.dispatch({ effects: change.of(values) });

function showStatus(text, isChecking) {
  $("status").textContent = text;
  $("panel").ariaBusy = isChecking;
}
