// The kinds of widget that only Python can answer. A page without it leaves their scripts out.

export * as code from "./code.js";
export * as download from "./download.js";
export * as job from "./job.js";
export * as pad from "./pad.js";
export * as upload from "./upload.js";
