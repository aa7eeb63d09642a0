// A course's offline file holds its pages as text, as `joined_pages.py` explains. This writes out
// the one that the address names. It runs as it stands, in any browser, before anything is drawn.

{
  const held = document.querySelector("noscript[data-pages]");
  const [pages, text] = [JSON.parse(held.dataset.pages), held.textContent];
  const asked = new URLSearchParams(location.search).get("page");
  const name = Object.keys(pages).includes(asked) ? asked : "index";
  held.remove();
  // Unlike innerHTML, this runs the page's scripts and heeds its security policy.
  document.write(pages[name].map(([start, end]) => text.slice(start, end)).join(""));
}
