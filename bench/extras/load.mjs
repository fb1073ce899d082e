// Usage: LOAD SPEC_AS_JSON. Runs one of this folder's loads, and prints its figures as one JSON line.
const [name, spec] = process.argv.slice(2);
const { run } = await import(`./${name}.mjs`);
console.log(JSON.stringify(await run(JSON.parse(spec))));
process.exit(0);
