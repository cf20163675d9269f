// What a marker can do. Each action takes effect at once, on the answer that is in view.

import * as outbox from "./outbox.js";
import { parsePoints, points } from "./page.js";
import {
  beginVisit,
  current,
  isTicked,
  linesOf,
  markIn,
  markOf,
  refusalOf,
  state,
} from "./state.js";
import { adopt, sync } from "./sync.js";

const TYPING_MS = 400;

let undos = []; // Each is { alias, visit, mark, field }, as things were before a change.
let behind = []; // Where ← goes: the answers that Enter has left.
let ahead = []; // Where → goes back to, after ←.

// Marking.

function store(changes, delay = 0) {
  const { question, visit } = state;
  const answer = Object.assign(current(), changes, { by: state.marker, tickedBefore: null });
  const { alias, fingerprint, partPoints, decided, comment } = answer;
  const ticks = Object.fromEntries(
    question.rubric.map((item) => [item.text, isTicked(answer, item)]),
  );
  state.hasMarked = true;
  visit.revision += 1;
  answer.version = `${visit.id}.${visit.revision}`;
  outbox.put({
    ...{ assignment: question.assignment, question: question.name, alias, fingerprint },
    ...{ visit: visit.id, revision: visit.revision, replaces: visit.replaces },
    ...{ ticks, partPoints, decided, comment },
  });
  sync(delay);
}

// A run of typing in one field is one step to undo.
export function change(changes, field = null) {
  const answer = current();
  if (!answer || answer.adjusted) return;
  const last = undos.at(-1);
  if (!field || last?.field !== field || last.visit !== state.visit) {
    undos.push({ alias: answer.alias, visit: state.visit, mark: markOf(answer), field });
  }
  store(changes, field ? TYPING_MS : 0);
}

export function toggle(place) {
  const [answer, { rubric }] = [current(), state.question];
  if (!answer || place >= rubric.length) return;
  const ticked = rubric
    .filter((item, n) => isTicked(answer, item) !== (n === place))
    .map((item) => item.text);
  change({ ticked, decided: ticked.length > 0 || answer.partPoints !== 0 });
}

export const hasNoPoints = (mark) => mark.decided && !mark.ticked.length && !mark.partPoints;

export function toggleNoPoints() {
  state.pointsTyped = null;
  if (current()) change({ ticked: [], partPoints: 0, decided: !hasNoPoints(current()) });
}

export function partPointsProblem() {
  const [text, worth] = [state.pointsTyped?.trim(), state.question.points];
  if (!current() || !text || Math.abs(parsePoints(text)) <= worth) return "";
  return `Part points must be a number from ${points(-worth)} to ${points(worth)}.`;
}

export function typePartPoints(text) {
  if (!current()) return;
  state.pointsTyped = text;
  const isNumber = text.trim() !== "" && !partPointsProblem();
  // What is not a number counts for nothing. A sign or a point alone is a number on its way.
  if (!/^[-+]?[.,]?$/.test(text)) state.hint = partPointsProblem();
  change(
    {
      partPoints: isNumber ? parsePoints(text) : 0,
      decided: isNumber || current().ticked.length > 0,
    },
    "points",
  );
}

export function setComment(comment) {
  if (current()) change({ comment }, "comment");
  else state.typedAhead = comment;
}

export function reuse(line) {
  const lines = linesOf(current()?.comment ?? state.typedAhead);
  const comment = (
    lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]
  ).join("\n");
  if (current()) change({ comment });
  else state.typedAhead = comment;
}

export const canUndo = () => undos.length > 0;

export function undo() {
  if (!canUndo()) return;
  const { alias, mark } = undos.pop();
  if (alias !== state.viewing) {
    // The answer that is put aside comes back next, unless it has been marked.
    if (current() && !current().decided) state.hand.unshift(state.viewing);
    view(alias);
  }
  state.pointsTyped = null;
  store(mark);
}

// Conflicts.

export function showConflict() {
  const [{ save, refusal }] = outbox.refused();
  if (!refusal.answer) return outbox.remove(save);
  const { assignment, name } = state.question;
  if (assignment === save.assignment && name === save.question) view(save.alias);
  else openQuestion({ assignment: save.assignment, name: save.question }, save.alias);
}

export function settle(useMine) {
  const entries = outbox.about(state.question, state.viewing);
  const theirs = refusalOf(state.viewing)?.answer ?? current().newer;
  for (const { save } of entries) outbox.remove(save);
  adopt(theirs);
  if (useMine) change(markIn(entries.at(-1).save));
  sync();
}

// Moving about.

// Null stands for whichever answer is dealt next.
export function view(alias) {
  if (current()?.by === state.marker) {
    state.ownComments = [...new Set([...state.ownComments, ...linesOf(current().comment)])];
  }
  const after = state.viewing ?? state.after;
  const hand = state.hand.filter((other) => other !== alias);
  Object.assign(state, {
    viewing: alias,
    after,
    hand,
    visit: null,
    finished: false,
    typedAhead: "",
  });
  arrive();
  sync();
}

// Opens the answer that the page was waiting for, if it has come.
export function arrive() {
  if (state.visit) return;
  if (!state.viewing && state.hand.length) {
    state.viewing = state.hand.shift();
    if (state.viewing === state.after && !current().decided) {
      state.hint = "This is your last unmarked answer. Tick an item, or press 0 for no points.";
    }
  }
  if (!current()) return;
  beginVisit();
  if (state.typedAhead)
    setComment([current().comment, state.typedAhead].filter(Boolean).join("\n"));
  state.typedAhead = "";
}

export function moveOn() {
  const answer = current();
  if (!answer) return;
  if (answer.tickedBefore && !answer.adjusted) change({ decided: true });
  if (behind.at(-1) !== answer.alias) behind.push(answer.alias);
  ahead = [];
  view(null);
}

export function step(by) {
  const { order = [] } = state.question;
  const [from, to] = by < 0 ? [behind, ahead] : [ahead, behind];
  if (from.length && from.at(-1) === state.viewing) from.pop();
  const place = state.viewing ? order.indexOf(state.viewing) : order.length;
  const known = from.pop();
  const alias = known ?? order[place + by];
  if (!alias) return void (state.hint = `This is the ${by < 0 ? "first" : "last"} answer.`);
  if (known && state.viewing) to.push(state.viewing);
  view(alias);
}

export function setReviewing(reviewing) {
  Object.assign(state, { reviewing, hand: [] });
  view(null);
}

export function openQuestion(question, alias = null) {
  [undos, behind, ahead] = [[], [], []];
  Object.assign(state, {
    question: { ...question },
    answers: new Map(),
    hand: [],
    viewing: null,
    after: "",
  });
  Object.assign(state, { reviewing: false, news: {}, ownComments: [], otherComments: [] });
  view(alias);
}
