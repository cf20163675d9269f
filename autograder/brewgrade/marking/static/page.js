// What both pages need. HTML is only ever set from the server's renderer. The rest is set as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

// Leaves the same text alone, so that a screen reader does not say it again.
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

export const points = (value) => `${Math.round(value * 100 + 1e-8) / 100}`.replace("-", "−");
export const signed = (value) => `${value > 0 ? "+" : ""}${points(value)}`;
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

// A decimal comma is as good as a point. Anything else that is not a number gives NaN.
export function parsePoints(text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

// Every word must occur, in any order, whatever its case and accents.
export function matching(people, query) {
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = folded(query).split(/[\s,]+/);
  return people.filter(({ name }) => words.every((word) => folded(name).includes(word)));
}

async function request(path, options) {
  let response, text;
  try {
    response = await fetch(`api/${path}`, { ...options, signal: AbortSignal.timeout(20_000) });
    text = await response.text();
  } catch {
    throw new Error("The server cannot be reached. If it has stopped, run `brewgrade mark` again.");
  }
  if (response.ok) return JSON.parse(text);
  throw new Error(text.startsWith("<") ? `The server failed (${response.status}).` : text);
}

export const get = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);
export const post = (path, body) => request(path, { method: "POST", body: JSON.stringify(body) });
