// Runs Lightning CSS for old_browsers.py: a job on standard input, and styles on standard output.
import { json } from "node:stream/consumers";

const { transform } = await import(process.argv[2]);
const { styles, minify, oldest } = await json(process.stdin);
const targets = Object.entries(oldest).map(([browser, version]) => [browser, version << 16]);
const { code } = transform({
  filename: "style.css",
  code: new TextEncoder().encode(styles),
  targets: Object.fromEntries(targets),
  minify,
  drafts: { customMedia: true },
  errorRecovery: true, // As a browser does, skip a rule that makes no sense.
});
process.stdout.write(code);
