// The keyboard. In a box or a dialog, keys are only ever text.

import * as actions from "./actions.js";
import { findStudent } from "./dialogs.js";
import { acting, COMMENT_KEYS, focusComment } from "./draw.js";
import { $ } from "./page.js";
import { current, state } from "./state.js";

const WORD_MS = 600;
let lastLetters = null; // Comment keys just pressed, in case they turn out to start a word.

export function moveOn() {
  if (state.finished) return $("finished-choices").querySelector(".main")?.click();
  state.hint = actions.partPointsProblem();
  if (state.hint) return $("part-points").focus();
  if (!current()) return;
  $("answer").focus({ preventScroll: true });
  actions.moveOn();
}

function recentLetters() {
  const isRecent =
    lastLetters?.visit === state.visit && performance.now() - lastLetters.at < WORD_MS;
  return isRecent ? lastLetters : { text: "", comment: $("comment").value, visit: state.visit };
}

function useComment(key, line) {
  const letters = recentLetters();
  lastLetters = { ...letters, text: letters.text + key, at: performance.now() };
  actions.reuse(line);
}

// Someone who starts to type without pressing C is writing a comment.
function startTyping(key) {
  const { text, comment } = recentLetters();
  if (current()?.adjusted) return;
  actions.setComment(`${comment}${/\S$/.test(comment) ? " " : ""}${text}${key}`);
  $("comment").focus();
}

function startPartPoints(key) {
  if (!current()) return;
  $("part-points").focus();
  state.pointsTyped = key === "+" ? "" : key;
}

function shortcut({ key, shiftKey, target }) {
  if (key === "Enter") return target.matches("button, summary, a") ? null : moveOn;
  if (key === "ArrowLeft") return () => actions.step(-1);
  if (key === "ArrowRight") return () => actions.step(1);
  if (key === "/") return findStudent;
  if (state.finished) return null;
  const inWord = recentLetters().text !== "";
  if (key === "0") return actions.toggleNoPoints;
  if (/^[1-9]$/.test(key)) return () => actions.toggle(key - 1);
  if (/^[-+.]$/.test(key)) return () => startPartPoints(key);
  if (key === " " && inWord) return () => startTyping(key);
  if (!/^\p{L}$/u.test(key)) return null;
  // A capital starts a sentence, and no shortcut needs Shift.
  if (!shiftKey && !inWord && key.toLowerCase() === "c") return focusComment;
  const line = !shiftKey && state.ownComments[COMMENT_KEYS.indexOf(key.toLowerCase())];
  return line ? () => useComment(key, line) : () => startTyping(key);
}

function actionFor(event) {
  const { key, target, shiftKey } = event;
  const withControl = event.ctrlKey || event.metaKey;
  if (event.altKey || event.isComposing || document.querySelector("dialog[open]")) return null;
  if (target === $("comment") || target === $("part-points")) {
    if (key === "Escape") return () => $("answer").focus({ preventScroll: true });
    return key === "Enter" && !shiftKey ? moveOn : null;
  }
  if (withControl) return key.toLowerCase() === "z" && !shiftKey ? actions.undo : null;
  return shortcut(event);
}

export function onKey(event) {
  const action = state.question?.edition && actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) acting(action)();
}
