// What a control says about the reader's own code or file.

import { say } from "../wiring.js";

/** Python's words for what went wrong, in the page's language. */
export function worded({ words, details, line }) {
  const cause = details ? say(words, details) : words;
  return line ? say("Line {line}: {cause}", { line, cause }) : cause;
}

/** The same words are not written again, or a screen reader would say them at every key. */
export function tell(message, ...parts) {
  for (const [at, part] of [...message.children].entries()) {
    if (part.textContent !== parts[at]) part.textContent = parts[at];
  }
}
