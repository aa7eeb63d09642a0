// Paper cannot be clicked, so deep dives print open. Afterwards the page is as the reader left it.

import { dimAll } from "./dimming.js";

const LOAD_IMAGES_AFTER_MS = 5000;

export function connectPrinting() {
  // Not every browser fetches a lazy image in order to print it.
  setTimeout(() => {
    for (const image of document.querySelectorAll(".drawn img[loading]")) image.loading = "eager";
  }, LOAD_IMAGES_AFTER_MS);
  let opened = [];
  let place = 0;
  addEventListener("beforeprint", () => {
    dimAll();
    place = scrollY;
    opened = [...document.querySelectorAll("details:not([open])")];
    for (const dive of opened) dive.open = true;
  });
  addEventListener("afterprint", () => {
    for (const dive of opened) dive.open = false;
    // The printed layout is shorter, and the browser does not find its way back from it.
    scrollTo(0, place);
  });
}
