// What the page knows. A mark is { ticked, partPoints, decided, comment }, and an answer has one.

import * as outbox from "./outbox.js";

export const newId = () => crypto.randomUUID();

export const state = {
  marker: "",
  question: null,
  answers: new Map(), // Of this question, by alias.
  hand: [], // The aliases to show next. No other marker is dealt them.
  viewing: null, // An alias. Its answer may still be on its way.
  after: "", // The last alias that was in view.
  visit: null, // { id, revision, replaces }, from opening an answer until leaving it.
  finished: false, // The server has nothing to deal.
  reviewing: false,
  typedAhead: "", // A comment for the answer that is on its way.
  pointsTyped: null, // What is in the box for part points, if that may not be the mark's number.
  hasMarked: false,
  hint: "", // Why the last key did nothing.
  trouble: "", // Why the last request failed.
  news: {}, // The server's last word on the other markers.
  ownComments: [],
  otherComments: [],
};

export const current = () => state.answers.get(state.viewing);
export const markOf = ({ ticked, partPoints, decided, comment }) => ({
  ticked,
  partPoints,
  decided,
  comment,
});
export const isTicked = ({ ticked }, item) =>
  [item.text, ...item.earlier].some((text) => ticked.includes(text));
export const linesOf = (comment) =>
  comment
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
export const refusalOf = (alias) =>
  outbox.about(state.question, alias).findLast((entry) => entry.refusal)?.refusal;

export function markIn(save) {
  const ticked = Object.keys(save.ticks).filter((text) => save.ticks[text]);
  return markOf({ ...save, ticked });
}

export function scoreOf(mark) {
  const { rubric, points } = state.question;
  const earned = rubric.reduce(
    (sum, item) => sum + (isTicked(mark, item) ? item.points : 0),
    mark.partPoints,
  );
  return Math.min(Math.max(earned, 0), points);
}

export function beginVisit() {
  state.pointsTyped = null;
  state.visit = { id: newId(), revision: 0, replaces: current().version };
}
