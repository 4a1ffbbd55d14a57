// The page's sections, in order.

function overview() {
  const { seams, hazards, coverage, suppressed, next } = report;
  const standing = seams.filter(survives).length;
  const hidden = suppressed.by_comment + suppressed.by_baseline;
  const lacking = coverage.files - coverage.analysed;
  const tile = (count, text, kind = "div") => el(kind, el("strong", grouped(count)), text);

  // "Could not analyse" must never look like "nothing found".
  let caveat = lacking > 0 && " in the code that could be analysed";
  if (coverage.files === coverage.failed.length) caveat = ": no source file was analysed";
  const answer = ({ flag, meaning }) => el("li", el("code", flag), el("br"), prose(meaning));
  const more = () => [
    next.details.map((line) => el("p", prose(line))),
    evidence(next.leads),
    el("ul", next.answers.map(answer)),
  ];
  const sentences = standing ? [] : [...new Set(seams.map((seam) => seam.abort))].slice(0, 5);
  return [
    el(
      "div.tiles",
      tile(standing, standing === 1 ? "seam" : "seams"),
      tile(seams.length - standing, "screened out by a gate"),
      hidden > 0 && tile(hidden, "suppressed, or in the baseline"),
      hazards.length > 0 && tile(hazards.length, "CUDA hazard" + (hazards.length > 1 ? "s" : ""), "div.lacking"),
      tile(coverage.analysed, `of ${counted(coverage.files, "file")} analysed in full`),
      lacking > 0 && tile(lacking, "analysed in part, or failed", "div.lacking"),
    ),
    el(
      "div.state",
      el("strong", report.state),
      next ? [": ", prose(next.text), disclosure("details", "Details and answers", more)] : caveat,
      sentences.map((sentence) => el("p", prose(sentence))),
    ),
  ];
}

function census() {
  const finding = ({ seams, command }) => {
    if (seams.length) return seams.map((id) => [el("a", { href: `#seam-${id}` }, id), " "]);
    return command ? ["In another package: ", el("code", command)] : "Matches no pattern";
  };
  const rows = report.census.map((row) => [row.stage, place(row), cost(row.measured), finding(row)]);
  return [
    el("p", "The stages that take a tenth or more of a profile."),
    table("", ["Stage", "Place", "Share of the run", "Seams"], rows),
  ];
}

function coverageSection() {
  const { files, analysed, functions, fallback_functions, failed, partial, skipped } = report.coverage;
  const entry = (file) =>
    el("li", place(file), " ", prose(file.reason), file.files && ` (${counted(file.files, "file")})`);
  const list = (title, items) => {
    const body = () => paged(items, entry, el("ul"));
    const node = disclosure("details", `${title}: ${grouped(items.length)}`, body);
    return items.length > 0 && Object.assign(node, { open: items.length <= 10 });
  };
  return [
    el(
      "p",
      `${grouped(analysed)} of ${counted(files, "file")} analysed in full; `,
      counted(functions, "function"),
      fallback_functions > 0 && `, ${grouped(fallback_functions)} of them read by the fallback parser`,
      ".",
    ),
    list("Not analysed", failed),
    list("Analysed in part", partial),
    list("Skipped", skipped),
  ];
}

for (const [id, title, body] of [
  ["summary", "Summary", overview()],
  ["profile", "Profile", report.census.length > 0 && census()],
  ["hazards", "Hazards in CUDA code", report.hazards.length > 0 && paged(report.hazards, hazardRow)],
  ["coverage", "What was analysed", coverageSection()],
  ["seams", "Seams", report.seams.length > 0 && seamBrowser()],
]) {
  if (!body) continue;
  document.querySelector("main").append(el("section", { id }, el("h2", title), body));
  document.getElementById("contents").append(el("a", { href: `#${id}` }, title));
}
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", followLink);
followLink();
