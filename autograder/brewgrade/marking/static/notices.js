// What the marker needs to know about the answer in view, and about marks that are not saved.

import * as actions from "./actions.js";
import { acting, changed, describe } from "./draw.js";
import * as outbox from "./outbox.js";
import { $, button, count, element, setText } from "./page.js";
import { current, markIn, refusalOf, state } from "./state.js";

export function drawTrouble() {
  const [waiting, [conflict]] = [outbox.all().length, outbox.refused()];
  const gone = conflict && !conflict.refusal.answer;
  let text = state.hint || state.news.filesProblem || "";
  if (conflict)
    text = `Not saved. ${conflict.refusal.reason}${gone ? ` ${describe(markIn(conflict.save))}` : ""}`;
  if (state.trouble)
    text = `${waiting ? `Not saved yet: ${count(waiting, "mark")}, kept in this browser. ` : ""}${state.trouble}`;
  setText("error-text", text);
  setText("settle", gone ? "Discard" : "Compare");
  $("error").hidden = !text;
  $("settle").hidden = !conflict;
  const failing = conflict || state.trouble;
  setText("saved", waiting ? (failing ? "Not saved" : "Saving…") : state.hasMarked ? "Saved" : "");
}

// Each is { text, detail, html, choices }.
function notices(answer) {
  const { adjusted, newer, tickedBefore, decided, by, html } = answer;
  const refusal = refusalOf(answer.alias);
  if (refusal?.answer) {
    const theirs = refusal.answer;
    const isRewritten = theirs.fingerprint !== answer.fingerprint;
    const choices = theirs.adjusted
      ? [["Drop my mark", false]]
      : [
          [isRewritten ? "Mark it afresh" : "Keep that mark", false],
          ["Use my mark", true],
        ];
    const detail = isRewritten || theirs.adjusted ? "" : describe(theirs);
    return [
      { tone: "bad", text: refusal.reason, detail, html: isRewritten && theirs.html, choices },
    ];
  }
  const others = state.news.about === answer.alias ? state.news.alsoWith : [];
  const what =
    newer?.fingerprint === answer.fingerprint
      ? `${newer.by} has marked this`
      : "This was resubmitted";
  return [
    adjusted && {
      text: `${adjusted.by} set this score by hand, to ${adjusted.score}. To mark it here, take that back under “Change a score”.`,
    },
    newer && { text: `${what} since you opened it.`, choices: [["Show it", false]] },
    others.length > 0 && {
      text: `This answer is also with ${[...new Set(others)].join(" and ")}.`,
    },
    html === null &&
      !answer.figures && {
        text: "This answer was not found under its heading. Look for it in the whole notebook, and mark it here.",
      },
    html === "" && !decided && { tone: "", text: "It scores zero, unless you mark it." },
    tickedBefore && {
      text: "The rubric has changed since this was marked. Change the ticks, or press Enter to confirm them.",
      detail: decided ? "" : `Ticked then: ${tickedBefore.join("; ")}`,
    },
    decided && by !== state.marker && { tone: "", text: `Marked by ${by}.` },
  ].filter(Boolean);
}

export function drawNotices() {
  const all = current() ? notices(current()) : [];
  if (!changed("notices", all)) return;
  const choice = ([label, useMine]) =>
    button(
      label,
      acting(() => (actions.settle(useMine), $("answer").focus())),
    );
  const notice = ({ tone = "warn", text, detail, html, choices }) =>
    element(
      "div",
      { className: `callout ${tone}` },
      element("p", {}, text),
      detail && element("p", { className: "typed" }, detail),
      html && element("div", { className: "text", innerHTML: html }),
      choices && element("p", { className: "row" }, ...choices.map(choice)),
    );
  $("notices").replaceChildren(...all.map(notice));
}
