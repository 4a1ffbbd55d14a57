// The filters, and the two views that follow them: the table by folder, and the list.

function choice(label, options) {
  const items = options.map(([value, text]) => el("option", { value }, text ?? value));
  return el("select", { name: label.toLowerCase() }, items);
}

function anyOf(label, valuesOf) {
  const values = [...new Set(report.seams.flatMap(valuesOf))].sort();
  return choice(label, [["", "Any"], ...values.map((value) => [value])]);
}

const filters = {
  Search: el("input", { type: "search", name: "search", placeholder: "Path, function, words or id" }),
  Pattern: anyOf("Pattern", checksOf),
  Confidence: anyOf("Confidence", (seam) => seam.confidence),
  Role: anyOf("Role", (seam) => seam.role),
  Language: anyOf("Language", (seam) => seam.language),
  Gates: choice("Gates", [
    ["surviving", "Not screened out"],
    ["screened", "Screened out"],
    ["all", "Both"],
  ]),
};
const firstStanding = report.seams.some(survives) ? "surviving" : "screened";
/** Ends in a slash, or is a file's path; empty for the whole project. */
let folder = "";

const folderView = el("div");
const listView = el("div");
const matchCount = el("p.faint", { id: "matches", role: "status" });

function matching() {
  const words = filters.Search.value.toLowerCase().split(" ").filter(Boolean);
  const allows = (filter, values) => !filter.value || values.includes(filter.value);
  const hasWords = (seam) => {
    const text = [seam.id, `${seam.path}:${seam.line}`, seam.function, seam.message, checksOf(seam)];
    return words.every((word) => text.join(" ").toLowerCase().includes(word));
  };
  return report.seams.filter(
    (seam) =>
      (!folder || folder.endsWith("/") ? seam.path.startsWith(folder) : seam.path === folder) &&
      allows(filters.Pattern, checksOf(seam)) &&
      allows(filters.Confidence, [seam.confidence]) &&
      allows(filters.Role, [seam.role]) &&
      allows(filters.Language, [seam.language]) &&
      filters.Gates.value !== (survives(seam) ? "screened" : "surviving") &&
      hasWords(seam),
  );
}

/** [key, items], the fullest first. */
function groups(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.has(key)) found.set(key, []);
    found.get(key).push(item);
  }
  return [...found].sort(([a, as], [b, bs]) => bs.length - as.length || (a < b ? -1 : 1));
}

/** By folder or file, at the first level where the seams part. */
function byFolder(seams) {
  for (let depth = 0; ; ) {
    const rows = groups(seams, ({ path }) => path.slice(0, path.indexOf("/", depth) + 1) || path);
    if (rows.length !== 1 || !rows[0][0].endsWith("/")) return rows;
    depth = rows[0][0].length;
  }
}

function narrowing(text, path, check = filters.Pattern.value) {
  const onclick = () => {
    folder = path;
    filters.Pattern.value = check;
    update();
    // The button is gone, and the keyboard's place must not go with it.
    folderView.querySelector("p").focus();
  };
  return el("button.link", { type: "button", onclick }, text);
}

function trail() {
  const names = folder.match(/[^/]+\/?/g) ?? [];
  const steps = names.map((name, i) => narrowing(name, names.slice(0, i + 1).join("")));
  return el("p", { tabIndex: -1 }, narrowing("Whole project", ""), steps.length > 0 && " › ", steps);
}

function folderTable(seams) {
  const MOST_ROWS = 12;
  const columnOf = (seam) => filters.Pattern.value || checksOf(seam)[0];
  const checks = groups(seams, columnOf).map(([check]) => check);
  const headers = checks.map((id) => el("span", { title: extras.patterns[id]?.summary ?? "" }, id));
  const row = ([path, within]) => {
    const cells = checks.map((check) => {
      const count = within.filter((seam) => columnOf(seam) === check).length;
      const ariaLabel = `${counted(count, "seam")} of ${check} in ${path}`;
      return count > 0 && Object.assign(narrowing(grouped(count), path, check), { ariaLabel });
    });
    return [narrowing(path, path), el("strong", grouped(within.length)), ...cells];
  };
  const draw = (rows) => table("counts", ["Folder or file", "Seams", ...headers], rows.map(row));
  const rows = byFolder(seams);
  const rest = rows.slice(MOST_ROWS);
  return [
    draw(rows.slice(0, MOST_ROWS)),
    rest.length > 0 && disclosure("details", `${grouped(rest.length)} more`, () => draw(rest)),
  ];
}

function update() {
  const seams = matching();
  matchCount.textContent =
    `${grouped(seams.length)} of ${counted(report.seams.length, "seam")}, in reading order ` +
    "(measured cost, role, confidence, path), which is no ranking of what to port.";
  folderView.replaceChildren(el("div", trail(), seams.length > 0 && folderTable(seams)));
  listView.replaceChildren(seams.length ? paged(seams, seamRow) : el("p", "No seam matches."));
}

function resetFilters(standing = firstStanding) {
  for (const filter of Object.values(filters)) filter.value = "";
  filters.Gates.value = standing;
  folder = "";
}

/** Opens the seam that the address names, whatever the filters or the paging hide. */
function followLink() {
  const seam = report.seams.find(({ id }) => location.hash === `#seam-${id}`);
  if (!seam) return;
  const row = () => document.getElementById(`seam-${seam.id}`);
  if (!row()) {
    resetFilters("all");
    filters.Search.value = seam.id;
    update();
  }
  row().open = true;
  row().scrollIntoView();
  row().querySelector("summary").focus();
}

function seamBrowser() {
  const onclick = () => {
    resetFilters();
    update();
  };
  const controls = Object.entries(filters).map(([label, control]) => el("label", label, control));
  const reset = el("button", { type: "button", id: "reset", onclick }, "Reset");
  const keys = el("p.faint", "Keys: / searches, j and k move between seams, Enter opens one.");
  for (const control of Object.values(filters))
    control.addEventListener(control === filters.Search ? "input" : "change", update);
  onclick();
  return [
    el("div.filters", { role: "search" }, controls, reset),
    titled("By folder and pattern", folderView),
    titled("One by one", [matchCount, keys, listView]),
  ];
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (event.key === "/" && filters.Search.isConnected) {
    event.preventDefault();
    filters.Search.focus();
  } else if (event.key === "j" || event.key === "k") {
    const rows = [...document.querySelectorAll(".finding")];
    const next = rows.indexOf(event.target.closest(".finding")) + (event.key === "j" ? 1 : -1);
    rows[next]?.querySelector("summary").focus();
  }
}
