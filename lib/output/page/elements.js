// The pieces of the page. The build joins this folder's scripts into one module.
// All text enters through `el`, as text nodes, so that none can become markup.

const [report, extras] = ["report", "extras"].map((id) =>
  JSON.parse(document.getElementById(id).textContent),
);
const sources = new Map(extras.sources.map((file) => [file.path, file.lines]));

/** In the order of Ink, in Highlight.h. */
const INKS = ["", "comment", "string", "number", "keyword"];
const PAGE_SIZE = 100;
/** Control characters, and the marks that reorder text. */
const STEERING = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const visible = (text) =>
  text.replace(STEERING, (mark) => "\\u" + mark.charCodeAt(0).toString(16).padStart(4, "0"));
const grouped = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** `el("p.faint", {id}, ...children)`. Children nest, and those that are false are left out. */
function el(selector, ...children) {
  const [tag, className] = selector.split(".");
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat(Infinity)) {
    if (!child) continue;
    if (typeof child === "string") node.append(visible(child));
    else if (child instanceof Node) node.append(child);
    else Object.assign(node, child);
  }
  return node;
}

/** A sentence in which backquotes mark code. */
function prose(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, i) => (i % 2 ? el("code", part) : part)) : text;
}

function place({ path, line, cell, cell_line }) {
  const within = cell ? `:cell ${cell}:${cell_line}` : line ? `:${line}` : "";
  return path && el("span.place", path + within);
}

/** The lines around `head` that the page holds, with `region` tinted. */
function excerpt(head, region = null) {
  const lines = sources.get(head.path);
  if (!lines?.[head.line]) return null;
  // A notebook's lines are numbered within their cell.
  const offset = head.cell ? head.cell_line - head.line : 0;
  const last = region ? (region.end_line ?? region.line) : head.line;
  let from = head.line;
  let to = head.line;
  while (region && lines[from - 1] && from > region.line - 2 && from + offset > 1) from--;
  while (region && lines[to + 1] && to < last + (head.cell ? 0 : 2)) to++;

  const block = el("pre.source");
  for (let line = from; line <= to; line++) {
    const inRegion = region && line >= region.line && line <= last;
    const row = el(!inRegion ? "span" : line === head.line ? "span.head" : "span.region");
    row.dataset.line = line + offset;
    const runs = lines[line];
    for (let i = 0; i < runs.length; i += 2) row.append(el(`span.${INKS[runs[i]]}`, runs[i + 1]));
    block.append(row);
  }
  if (to < last) block.append(el("span.comment", `… ${counted(last - to, "more line")}`));
  return block;
}

function evidence(items, { list = "ul", withSource = false } = {}) {
  const entry = (item) =>
    el("li", place(item), " ", prose(item.text ?? item.reason), withSource && excerpt(item));
  return items.length > 0 && el(list, items.map(entry));
}

const titled = (title, body) => body && [el("h3", title), body];

/** The first cell of each row is its header. */
function table(kind, headers, rows) {
  const head = headers.map((title) => el("th", { scope: "col" }, title));
  const body = rows.map(([first, ...rest]) =>
    el("tr", el("th", { scope: "row" }, first), rest.map((cell) => el("td", cell))),
  );
  return el("div.scroll", el(`table.${kind}`, el("thead", el("tr", head)), el("tbody", body)));
}

/** Draws a page of items at a time, so that thousands cost no more than a hundred. */
function paged(items, draw, list = el("div")) {
  let shown = 0;
  const show = (count) => {
    const added = items.slice(shown, shown + count).map(draw);
    shown += added.length;
    for (const node of added) list.append(node);
    buttons.hidden = shown === items.length;
    status.textContent = ` ${grouped(shown)} of ${grouped(items.length)} shown`;
    return added[0];
  };
  const more = (label, count) => {
    const onclick = () => show(count).querySelector("summary")?.focus();
    return el("button", { type: "button", onclick }, label);
  };
  const status = el("span.faint");
  const buttons = el("p", more("Show more", PAGE_SIZE), " ", more("Show all", Infinity), status);
  show(PAGE_SIZE);
  return el("div", list, buttons);
}

/** A `details` element whose body is made when it is first opened. */
function disclosure(selector, summary, makeBody) {
  const node = el(selector, el("summary", summary));
  node.addEventListener("toggle", () => node.append(el("div", makeBody())), { once: true });
  return node;
}
