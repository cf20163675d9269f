// Brings the page into line with the state. A part is rebuilt only when what it shows has changed.

import * as actions from "./actions.js";
import { drawNotices, drawTrouble } from "./notices.js";
import { $, button, count, element, get, points, setText, signed } from "./page.js";
import { current, isTicked, scoreOf, state } from "./state.js";

export const COMMENT_KEYS = [..."qwertyuiop"];

const shown = new Map();

export function changed(part, ...contents) {
  const key = JSON.stringify(contents);
  return shown.get(part) !== key && Boolean(shown.set(part, key));
}

// Makes a handler that does something, and then shows the result.
export const acting = (action) => (event) => {
  state.hint = "";
  action(event);
  draw();
};

export function draw() {
  const { question, viewing, finished } = state;
  drawTrouble();
  if (!question?.edition) return void ($("desk").hidden = $("finished").hidden = true);
  $("desk").hidden = finished;
  $("finished").hidden = !finished;
  drawProgress();
  if (changed("question", question.assignment, question.edition)) drawQuestion();
  if (
    changed("answer", question.assignment, question.name, viewing, current()?.fingerprint, finished)
  )
    drawAnswer();
  if (changed("comments", state.ownComments, state.otherComments)) drawComments();
  if (finished && changed("finished", question.edition, state.reviewing, state.news.questions))
    drawFinished();
  drawMark();
  drawNotices();
}

function drawProgress() {
  const { answers, pending, blanks, toReview } = state.question;
  const { markedBy = {}, present = [] } = state.news;
  const markers = [...new Set([state.marker, ...Object.keys(markedBy), ...present])];
  const share = (name) =>
    `${name}${present.includes(name) ? " (here now)" : ""} ${markedBy[name] ?? 0}`;
  $("bar").style.width = `${answers ? (100 * (answers - pending)) / answers : 100}%`;
  setText(
    "progress",
    `${answers - pending} of ${answers} marked${blanks ? `, ${blanks} blank` : ""}`,
  );
  setText("team", markers.length > 1 ? `· ${markers.map(share).join(" · ")}` : "");
  $("review").hidden = !toReview && !state.reviewing;
  setText(
    "review-text",
    `${count(toReview, "mark")} from before a change to the rubric. The scores stand.`,
  );
  setText("toggle-review", state.reviewing ? "Back to unmarked answers" : "Review them");
}

function drawQuestion() {
  const { title, name, prompt, modelAnswer, rubric } = state.question;
  document.title = `Marking ${name}`;
  setText("assignment", title);
  setText("question", name);
  $("prompt").innerHTML = prompt;
  $("model-answer").innerHTML = modelAnswer;
  $("model").hidden = !modelAnswer;
  const row = (item, place) =>
    element(
      "label",
      { className: `item ${item.points < 0 ? "bad" : "good"}` },
      element("input", { type: "checkbox", onclick: acting(() => actions.toggle(place)) }),
      element("kbd", {}, place < 9 && `${place + 1}`),
      element("div", { innerHTML: item.html }),
      element("b", {}, signed(item.points)),
    );
  $("rubric").replaceChildren(...rubric.map(row));
}

function drawAnswer() {
  const { assignment, name, order } = state.question;
  const { alias = "", html, figures, unclaimed, earlier } = current() ?? {};
  const position =
    html === "" ? "A blank answer" : `Answer ${order.indexOf(alias) + 1} of ${order.length}`;
  setText("position", alias ? position : "Loading the next answer…");
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams({ assignment, question: name, alias: state.viewing ?? "" })}`,
  );
  $("answer").innerHTML = html ?? "";
  $("figures").innerHTML = figures ?? "";
  if (figures)
    $("figures").prepend(
      element("p", { className: "quiet" }, "Drawn when the notebook was graded:"),
    );
  $("unclaimed-text").innerHTML = unclaimed ?? "";
  Object.assign($("unclaimed"), { hidden: !unclaimed, open: !html });
  Object.assign($("earlier"), { hidden: !earlier, open: false });
  $("earlier-answer").innerHTML = earlier?.html ?? "";
  $("earlier-mark").textContent = earlier ? describe(earlier) : "";
  $("owner").hidden = true;
  drawNotebook();
  if (state.finished) return $("finished").focus();
  // The focus goes to the new answer, unless a comment for it is being typed already.
  if (document.activeElement !== $("comment")) $("answer").focus({ preventScroll: true });
  $("answer").scrollTop = 0;
  scrollTo(0, 0);
  if ($("reading").getBoundingClientRect().top > innerHeight * 0.4) $("reading").scrollIntoView();
}

export function describe({ ticked, partPoints, comment }) {
  const parts = [
    `Ticked: ${ticked.join("; ") || "nothing"}`,
    partPoints && `Part points: ${signed(partPoints)}`,
  ];
  return [...parts, comment && `Comment: ${comment}`].filter(Boolean).join("\n");
}

export async function drawNotebook() {
  const { viewing: alias, question } = state;
  $("notebook").textContent = "Loading…";
  if ($("notebook").hidden || !alias) return;
  const query = { assignment: question.assignment, question: question.name, alias };
  const { html, message } = await get("notebook", query).catch((error) => error);
  if (alias !== state.viewing) return;
  if (message) return setText("notebook", message);
  $("notebook").innerHTML = html;
  const asked = $("prompt").textContent.trim().slice(0, 60);
  const cell = [...$("notebook").children].find((each) => each.textContent.includes(asked));
  $("notebook").scrollTop = cell?.offsetTop ?? 0;
}

function drawComments() {
  const { ownComments, otherComments } = state;
  const row = (line, place) => {
    const node = button(
      element("kbd", {}, place < ownComments.length && COMMENT_KEYS[place]?.toUpperCase()),
      () => {
        acting(() => actions.reuse(line))();
        focusComment(); // So that whatever is typed next is more of the comment.
      },
    );
    node.append(element("span", {}, line));
    return node;
  };
  $("comments").replaceChildren(...[...new Set([...ownComments, ...otherComments])].map(row));
}

export function focusComment() {
  $("comment").focus();
  $("comment").setSelectionRange($("comment").value.length, $("comment").value.length);
}

function drawMark() {
  const answer = current();
  const mark = answer ?? { ticked: [], partPoints: 0, decided: false, comment: state.typedAhead };
  const { rubric, points: worth } = state.question;
  $("form").disabled = Boolean(answer?.adjusted);
  $("rubric")
    .querySelectorAll("input")
    .forEach((box, place) => (box.checked = isTicked(mark, rubric[place])));
  $("no-points").checked = actions.hasNoPoints(mark);
  if ($("comment").value !== mark.comment) $("comment").value = mark.comment;
  const partPoints = (answer && state.pointsTyped) ?? `${mark.partPoints || ""}`;
  if ($("part-points").value !== partPoints) $("part-points").value = partPoints;
  const score =
    answer?.adjusted?.score ?? (mark.decided || answer?.html === "" ? points(scoreOf(mark)) : "");
  setText("score", score ? `${score} / ${points(worth)}` : "pending");
  $("score").classList.toggle("good", Boolean(score));
  $("undo").disabled = !actions.canUndo();
}

function drawFinished() {
  const { pending, assignment, name } = state.question;
  const left = state.news.questions.filter(
    (each) => each.pending && !(each.assignment === assignment && each.name === name),
  );
  const choice = (label, action, className) => button(label, acting(action), className);
  const choices = [choice("Look back", () => actions.step(-1))];
  let [title, text] = [`This question is ${state.reviewing ? "reviewed" : "marked"}`, ""];
  if (pending && state.reviewing) {
    choices.push(choice("Go on marking", () => actions.setReviewing(false), "main"));
  } else if (pending) {
    title = "Nothing is left for you here";
    text = `Other pages have the last ${count(pending, "answer")}. Any that they leave will open here.`;
  } else if (!left.length) {
    title = "All marked";
    text =
      "The grades and feedback follow your marks. Close this page, and stop the server with Ctrl-C.";
  }
  // Enter presses the main button, and never leaves this assignment.
  const next = !(pending && state.reviewing) && left.find((each) => each.assignment === assignment);
  for (const each of left) {
    const label = `${each.assignment === assignment ? "" : `${each.title}: `}${each.name} (${each.pending} left)`;
    choices.push(choice(label, () => actions.openQuestion(each), each === next ? "main" : ""));
  }
  setText("finished-title", title);
  setText("finished-text", text);
  $("finished-choices").replaceChildren(
    ...choices,
    element("a", { href: "results/index.html" }, "See the course"),
  );
}
