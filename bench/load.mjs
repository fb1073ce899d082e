// Usage: FOLDER/LOAD SPEC_AS_JSON. Runs one of wartable's own loads, and prints its figures as one JSON line.
const [name, spec] = process.argv.slice(2);
const { run } = await import(`./${name}.mjs`);
console.log(JSON.stringify(await run(JSON.parse(spec))));
process.exit(0);
