// Runs the chosen comparisons, and prints the median of the rounds. See README.md.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { chooseServers, extras, flooded, sideBySide, strain } from "./comparisons.mjs";
import { beside, CORES, trial } from "./rig.mjs";

const USAGE = `bench/run [--loads NAME,...] [--only SERVER,...] [--rounds 3] [--extra-rounds 1]
          [--seconds 8] [--scale 1] [--wartable COMMAND] [--python PATH] [--json]`;

function readOptions() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const { values } = parseArgs({
    options: {
      loads: text("peers,extras,strain,flooded"),
      only: { type: "string" },
      rounds: text("3"),
      "extra-rounds": text("1"),
      seconds: text("8"),
      scale: text("1"),
      wartable: { type: "string" },
      python: text(beside("../.venv/bin/python")),
      json: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  for (const name of ["rounds", "extra-rounds", "seconds", "scale"]) {
    values[name] = Number(values[name]);
    if (!(values[name] > 0)) throw new RangeError(`--${name} must be a number above 0.`);
  }
  const wartable = values.wartable?.split(" ") ?? [values.python, "-m", "wartable_server"];
  return { ...values, wartable, only: values.only?.split(",") };
}

/** The comparisons that the options ask for, as [name, comparison, rounds]. */
function choose(options) {
  const withRounds = (comparisons, rounds) => Object.entries(comparisons).map((entry) => [...entry, rounds]);
  const servers = chooseServers(options);
  const groups = {
    peers: withRounds(sideBySide(options, servers), options.rounds),
    extras: withRounds(extras(options), options["extra-rounds"]),
    strain: withRounds(strain(options), options["extra-rounds"]),
    flooded: withRounds(flooded(options), options["extra-rounds"]),
  };
  const all = Object.values(groups).flat();
  const choices = new Map([...Object.entries(groups), ...all.map((entry) => [entry[0], [entry]])]);
  return options.loads.split(",").flatMap((name) => {
    if (!choices.has(name)) throw new RangeError(`There is no load "${name}". Choose from ${[...choices.keys()].join(", ")}.`);
    return choices.get(name);
  });
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const rounded = (number) => Number(number.toFixed(Math.abs(number) < 10 ? 2 : 1));
const figuresIn = (run) => Object.keys(run).filter((name) => !["details", "misses"].includes(name));
const medians = (runs) => Object.fromEntries(figuresIn(runs[0]).map((figure) => [figure, rounded(median(runs.map((run) => run[figure] ?? NaN)))]));

const runsOf = new Map();

/**
 * The rows take turns, so that a slow spell of the machine falls on all of them.
 * Beside its figures a load may give `details`, which are counts by name, and `misses`, the targets that it did not meet.
 */
async function measure({ rows, ratios = [] }, rounds) {
  for (const row of Object.values(rows)) if (!runsOf.has(row)) runsOf.set(row, []);
  for (let round = 0; round < rounds; round++) {
    for (const row of Object.values(rows)) {
      if (runsOf.get(row).length === round) runsOf.get(row).push(await trial(row));
    }
  }
  const figures = Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, medians(runsOf.get(row))]));
  const measured = ratios.filter(([, row, base]) => row in figures && base in figures);
  const ratio = ([figure, row, base]) => [`${figure}: ${row} / ${base}`, rounded(figures[row][figure] / figures[base][figure])];
  const runs = Object.values(rows).flatMap((row) => runsOf.get(row));
  const misses = runs.flatMap((run) => run.misses ?? []);
  return { rounds, figures, ratios: Object.fromEntries(measured.map(ratio)), details: runs.at(-1).details, misses };
}

function print(name, { rounds, figures, ratios, details = {}, misses }) {
  const columns = Object.keys(Object.values(figures)[0]);
  const lines = [[name, ...columns], ...Object.entries(figures).map(([row, values]) => [row, ...columns.map((column) => `${values[column]}`)])];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  console.log();
  for (const line of lines) console.log(line.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join("  "));
  for (const [label, ratio] of Object.entries(ratios)) console.log(`  ${label} = ${ratio}`);
  if (rounds > 1) console.log(`  (medians of ${rounds} rounds)`);
  for (const [label, counts] of Object.entries(details)) {
    console.log(`  ${label}: ${Object.entries(counts).map((count) => count.join(" ")).join(", ") || "none"}`);
  }
  for (const miss of misses) console.log(`  MISSED: ${miss}`);
}

let options, chosen;
try {
  options = readOptions();
  if (!options.help) chosen = choose(options);
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}

const machine = `${CORES.length} cores of ${cpus()[0].model}, Node ${process.version}`;
if (!options.json) console.log(machine);
const loads = {};
for (const [name, comparison, rounds] of chosen) {
  loads[name] = await measure(comparison, rounds);
  if (!options.json) print(name, loads[name]);
}
if (options.json) console.log(JSON.stringify({ machine, loads }));
if (Object.values(loads).some(({ misses }) => misses.length)) process.exitCode = 1;
