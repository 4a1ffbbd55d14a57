// One seam or hazard: a line in a list, which opens to show all that is known.

const survives = (seam) => seam.state !== "ABORT";
const checksOf = (seam) => {
  const checks = seam.rule ? [seam.rule, ...seam.patterns] : seam.patterns;
  return checks.length ? checks : ["named"];
};
const firedGate = (seam) => Object.keys(seam.gates).find((g) => seam.gates[g].status === "fired");

function cost({ share, milliseconds }) {
  const time = milliseconds === undefined ? "" : ` (${Number(milliseconds.toPrecision(3))} ms)`;
  return `${(100 * share).toFixed(1)}%${time}`;
}

function contractTable({ line, ...fields }) {
  const rows = Object.entries(fields).map(([name, claim]) => [
    name,
    [claim.value && prose(claim.value), evidence(claim.evidence)],
    el(`span.${claim.label}`, claim.label),
  ]);
  return [el("p", prose(line)), table("facts", ["Field", "Value", "Known as"], rows)];
}

function gateTable(gates) {
  const rows = Object.entries(gates).map(([letter, gate]) => [
    `${letter}, ${extras.topics[letter]}`,
    el(`strong.${gate.status}`, gate.status),
    [
      prose(gate.reason),
      evidence(gate.evidence),
      gate.settle && disclosure("details", "To settle it", () => el("pre", gate.settle)),
    ],
  ]);
  return table("facts", ["Gate", "Status", "Reason"], rows);
}

function seamBody(seam) {
  const { gpu_version: gpu, measured, warp } = seam;
  const questions = seam.patterns.map((id) => el("li", prose(extras.patterns[id].settles)));
  return [
    seam.abort && el("p.fired", prose(seam.abort)),
    excerpt(seam, seam.region) ?? el("p.faint", "The source could not be read."),
    gpu && el("p", "The project's GPU version is ", el("code", gpu.function), ", at ", place(gpu)),
    titled("Measured cost", measured && [cost(measured), evidence(measured.evidence)]),
    titled("Evidence", evidence(seam.notes, { withSource: true })),
    titled("Called from, nearest first", evidence(seam.callers, { list: "ol", withSource: true })),
    titled("Contract", contractTable(seam.contract)),
    titled("Gates", gateTable(seam.gates)),
    titled("Baselines that the project already has", evidence(seam.baselines)),
    titled("What Warp's kernel language cannot express", warp && evidence(warp.blockers)),
    titled("Where a Warp version could differ", warp && evidence(warp.hazards)),
    titled("What would settle it", survives(seam) && questions.length > 0 && el("ul", questions)),
    el("p", el("a", { href: `#seam-${seam.id}` }, `Link to seam ${seam.id}`)),
  ];
}

function headline(finding, tags) {
  const about = [place(finding), ` · ${finding.confidence} confidence`, tags];
  return [prose(finding.message), el("span.about", about)];
}

const tag = (text) => text && [" ", el("span.tag", text)];

function seamRow(seam) {
  const gate = firedGate(seam);
  const tags = [
    ...checksOf(seam),
    { fallback: "has a GPU version", gpu: "already GPU code" }[seam.role],
    seam.measured && cost(seam.measured),
    !survives(seam) && (gate ? `screened out by Gate ${gate}` : "screened out"),
  ];
  const row = disclosure("details.finding", headline(seam, tags.map(tag)), () => seamBody(seam));
  return Object.assign(row, { id: `seam-${seam.id}` });
}

function hazardRow(hazard) {
  return disclosure("details.finding", headline(hazard, tag(hazard.check)), () => [
    excerpt(hazard, hazard),
    evidence(hazard.notes, { withSource: true }),
  ]);
}
