// Every piece of HTML set here was rendered and made safe by the server. The rest is set as text.

const COMMENT_KEYS = [..."qwertyuiop"];
const $ = (id) => document.getElementById(id);

let questions, question;
let place = 0; // In question.aliases.
let answer = null; // What is on the desk. Null on the page that says a question is finished.
let unsaved = false;
let reportsAreStale = false;

// Talking to the server.

async function request(method, path, body) {
  const options = { method, body: body && JSON.stringify(body), keepalive: method !== "GET" };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server has stopped. Run `brewgrade mark` again and use its new address.");
  });
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function address(of, at) {
  const { assignment, name, aliases } = of;
  return new URLSearchParams({ assignment, question: name, alias: aliases[at] });
}

// Actions run one after another, so that a fast key press never lands on the wrong answer.
let actions = Promise.resolve();
function act(action) {
  actions = actions.then(action).then(
    () => ($("error").hidden = true),
    (error) => {
      $("error").textContent = `${unsaved ? "Not saved. " : ""}${error.message}`;
      $("error").hidden = false;
    },
  );
}

function changed() {
  unsaved = true;
  $("saved").textContent = "Unsaved";
}

async function save() {
  while (unsaved) {
    const { fingerprint, ticks, decided } = answer;
    const comment = $("comment").value;
    const rubric = question.rubric.map((item) => item.text);
    const verdict = { fingerprint, rubric, ticks, decided, comment };
    answer.score = (await request("PUT", `answer?${address(question, place)}`, verdict)).score;
    unsaved = comment !== $("comment").value; // Typing may have gone on meanwhile.
    reportsAreStale = true;
    question.pending[decided ? "delete" : "add"](question.aliases[place]);
    if (!unsaved) $("saved").textContent = "Saved";
    drawMark();
  }
}

// What the marker can do.

function decide(ticks, decided) {
  Object.assign(answer, { ticks, decided, rubricGrew: false });
  changed();
  drawMark();
  return save();
}

function toggle(item) {
  if (!answer || item >= answer.ticks.length) return;
  const ticks = answer.ticks.with(item, !answer.ticks[item]);
  return decide(ticks, ticks.includes(true));
}

const hasNoPoints = () => answer.decided && !answer.ticks.includes(true);
const toggleNoPoints = () => answer && decide(answer.ticks.map(() => false), !hasNoPoints());
const commentLines = () => $("comment").value.split("\n").map((line) => line.trim()).filter(Boolean);

function reuse(line) {
  if (!answer || !line) return;
  const lines = commentLines();
  const others = lines.filter((other) => other !== line);
  $("comment").value = (lines.includes(line) ? others : [...lines, line]).join("\n");
  changed();
  return save();
}

// Saves first, and stays put if that fails.
async function leave() {
  await save();
  if (answer) question.comments = [...new Set([...question.comments, ...commentLines()])];
  $("comment").blur();
}

async function open(next, at) {
  await leave();
  const shown = at in next.aliases ? await request("GET", `answer?${address(next, at)}`) : null;
  await leave(); // Again, for whatever was typed while the answer loaded.
  [question, place, answer] = [next, shown ? at : next.aliases.length, shown];
  if (answer?.decided) question.pending.delete(question.aliases[place]); // Perhaps in another tab.
  history.replaceState(null, "", `#${address(question, place)}`);
  draw();
  if (!answer) updateReports();
}

// The first pending answer from `start` on, going round the class, or -1.
function pendingFrom({ aliases, pending }, start) {
  const ahead = aliases.findIndex((alias, at) => at >= start && pending.has(alias));
  return ahead >= 0 ? ahead : aliases.findIndex((alias) => pending.has(alias));
}

const begin = (next) => open(next, pendingFrom(next, 0));
const unfinished = () => questions.find((each) => each.pending.size);

async function moveOn() {
  if (!answer) return unfinished() && begin(unfinished());
  if (answer.rubricGrew) await decide(answer.ticks, true);
  await save();
  await open(question, pendingFrom(question, place + 1));
}

function step(by) {
  if (place + by in question.aliases) return open(question, place + by);
}

async function reveal() {
  const { student, file } = await request("GET", `owner?${address(question, place)}`);
  Object.assign($("owner"), { textContent: `${student}: ${file}`, hidden: false });
}

async function updateReports() {
  reportsAreStale = false;
  $("reports").textContent = "Updating the grades and feedback pages…";
  $("reports").textContent = await request("POST", "reports").then(
    () => "The grades and feedback pages are up to date.",
    (error) => error.message,
  );
}

// Drawing.

function fromTemplate(id, key, onClick) {
  const node = $(id).content.firstElementChild.cloneNode(true);
  node.querySelector("kbd").textContent = key ?? "";
  (node.querySelector("input") ?? node).onclick = () => act(onClick);
  return node;
}

function draw() {
  $("prompt").innerHTML = question.prompt;
  $("desk").hidden = !answer;
  $("finished").hidden = Boolean(answer);
  if (answer) {
    drawAnswer();
    drawRubric();
  } else {
    $("finished-title").textContent = unfinished() ? "This question is marked" : "All marked";
    $("finished-next").textContent = unfinished()
      ? `Press Enter for ${unfinished().name}, or ← to look back.`
      : "Press ← to look back, or stop the server with Ctrl-C.";
  }
  drawMark();
}

function drawAnswer() {
  $("position").textContent = `Answer ${place + 1} of ${question.aliases.length}`;
  $("answer").innerHTML = answer.html;
  $("answer").scrollTop = 0;
  $("lost").hidden = answer.html !== null;
  $("owner").hidden = true;
  $("model-answer").innerHTML = question.modelAnswer;
  Object.assign($("earlier"), { hidden: !answer.earlier, open: false });
  if (answer.earlier) {
    const { html, ticked, comment } = answer.earlier;
    $("earlier-answer").innerHTML = html;
    $("earlier-mark").textContent = `Ticked: ${ticked.join("; ") || "nothing"}\n${comment}`;
  }
}

function drawRubric() {
  const items = question.rubric.map(({ html, points }, item) => {
    const node = fromTemplate("item", item < 9 ? item + 1 : null, () => toggle(item));
    node.querySelector("div").innerHTML = html;
    node.querySelector("b").textContent = `+${points}`;
    return node;
  });
  const comments = question.comments.slice(0, 100).map((line, at) => {
    const node = fromTemplate("reusable", COMMENT_KEYS[at]?.toUpperCase(), () => reuse(line));
    node.querySelector("span").textContent = line;
    return node;
  });
  $("rubric").replaceChildren(...items);
  $("comments").replaceChildren(...comments);
  $("comment").value = answer.comment;
  $("saved").textContent = "";
}

function drawMark() {
  const { aliases, pending, blanks } = question;
  const marked = aliases.length - pending.size;
  $("bar").style.width = `${aliases.length ? (100 * marked) / aliases.length : 100}%`;
  $("progress").textContent = `${marked} of ${aliases.length} marked${blanks ? `, ${blanks} blank` : ""}`;
  const label = (each) => `${each.title}: ${each.name} (${each.pending.size} left)`;
  $("question").replaceChildren(
    ...questions.map((each) => new Option(label(each), "", false, each === question)),
  );
  if (!answer) return;
  $("rubric").querySelectorAll("input").forEach((box, item) => (box.checked = answer.ticks[item]));
  $("no-points").checked = hasNoPoints();
  $("rubric-grew").hidden = !answer.rubricGrew;
  $("score").textContent = answer.score ? `${answer.score} / ${question.points}` : "pending";
  $("score").classList.toggle("good", Boolean(answer.score));
}

// Keys and clicks.

function actionFor({ key, shiftKey, target }) {
  if (target === $("comment")) return key === "Enter" && !shiftKey ? moveOn : null;
  if (key === "Enter") return target.matches("button, summary, a") ? null : moveOn;
  if (key === "ArrowLeft") return () => step(-1);
  if (key === "ArrowRight") return () => step(1);
  if (key === "0") return toggleNoPoints;
  if (/^[1-9]$/.test(key)) return () => toggle(key - 1);
  const comment = COMMENT_KEYS.indexOf(key.toLowerCase());
  return comment < 0 ? null : () => reuse(question.comments[comment]);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !question) return;
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    if (!event.repeat) act(action);
  } else if (event.key === "Escape") {
    $("comment").blur();
  } else if (event.key.toLowerCase() === "c" && event.target !== $("comment")) {
    event.preventDefault();
    $("comment").focus();
  }
});

// A button that kept the focus after a mouse click would take the next Enter.
addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("pagehide", () => reportsAreStale && updateReports());

$("comment").oninput = () => {
  changed();
  act(save);
};
$("question").onchange = ({ target }) => {
  const chosen = questions[target.selectedIndex];
  target.blur();
  act(() => begin(chosen));
};
$("no-points").onclick = () => act(toggleNoPoints);
$("previous").onclick = () => act(() => step(-1));
$("next").onclick = () => act(() => step(1));
$("move-on").onclick = () => act(moveOn);
$("reveal").onclick = () => act(reveal);

act(async () => {
  questions = await request("GET", "questions");
  for (const each of questions) each.pending = new Set(each.pending);
  // After a reload, come back to the same answer.
  const was = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const same = questions.find((each) => each.assignment === was.assignment && each.name === was.question);
  const at = same ? same.aliases.indexOf(was.alias) : -1;
  await (at < 0 ? begin(unfinished() ?? same ?? questions[0]) : open(same, at));
});
