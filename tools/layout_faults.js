(figure) => {
  const faults = [];
  const drawn = figure.querySelector(".drawn");
  if (drawn.hasAttribute("data-failed") || drawn.offsetHeight < 20) faults.push("empty figure");
  if (figure.hasAttribute("data-overfull")) faults.push("too tall for the stage");
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) {
    faults.push("the page scrolls sideways");
  }
  const lines = [];
  const walker = document.createTreeWalker(figure.querySelector(".board"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const words = node.data.trim();
    if (!words || !node.parentElement.checkVisibility({ opacityProperty: true })) continue;
    if (/\b(nan|inf)\b/i.test(words)) faults.push(`not a number: ${words}`);
    // A chart's numbers are there for tooltips and screen readers, and take up no room.
    if (node.parentElement.closest(".m-hits")) continue;
    if (Number.parseFloat(getComputedStyle(node.parentElement).fontSize) < 11) {
      faults.push(`tiny: ${words}`);
    }
    const range = document.createRange();
    range.selectNode(node);
    for (const box of range.getClientRects()) lines.push({ words, box });
  }
  for (const [index, { words, box }] of lines.entries()) {
    if (box.left < 0 || box.right > innerWidth) faults.push(`cut off: ${words}`);
    for (const other of lines.slice(index + 1)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > 1 && down > 0.35 * Math.min(box.height, other.box.height)) {
        faults.push(`overlap: ${words} / ${other.words}`);
      }
    }
  }
  return faults;
};
