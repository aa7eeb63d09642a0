// Changes a figure into new HTML, and keeps every element that is still the same thing.

export const isLeaving = (node) => node.nodeType === 1 && node.hasAttribute("data-is-leaving");

/** These were put there by the page, which will take them away. */
const isExtra = (node) =>
  isLeaving(node) || (node.nodeName === "CANVAS" && node.hasAttribute("data-is-stand-in"));

/** Attributes named like this belong to the page's scripts, and not to Python. */
const isOurs = (name) => name.startsWith("data-is-");

/** The first class, unless it is only a colour. */
const KIND = /^(?!t-|m-quiet)\S+/;

export class Morph {
  /** Each is a node of the page, and the node that it is to be like. */
  pairs = [];
  entering = [];
  leaving = [];
  #families = [];
  #canBecome;

  /** Works out the changes, and makes none. What `canBecome` refuses is replaced. */
  constructor(root, html, canBecome = () => true) {
    const template = document.createElement("template");
    template.innerHTML = html;
    this.#canBecome = canBecome;
    this.#matchChildren(root, template.content);
  }

  get isEmpty() {
    return !this.pairs.length && !this.#families.length;
  }

  /** Makes the changes. `dismiss` deals with each node that leaves. */
  apply(dismiss = (node) => node.remove()) {
    for (const [node, model] of this.pairs) {
      if (node.nodeType === 1) copyAttributes(node, model);
      else node.nodeValue = model.nodeValue;
    }
    for (const node of this.leaving) dismiss(node);
    for (const [parent, children] of this.#families) arrange(parent, children);
  }

  #matchChildren(parent, model) {
    const present = childrenOf(parent).filter((node) => !isExtra(node));
    const waiting = new Map();
    for (let at = present.length - 1; at >= 0; at -= 1) {
      const identity = identityOf(present[at]);
      if (!waiting.has(identity)) waiting.set(identity, []);
      waiting.get(identity).push(present[at]);
    }
    const children = childrenOf(model).map((wanted) =>
      this.#match(waiting.get(identityOf(wanted))?.pop(), wanted),
    );
    for (const unmatched of waiting.values()) for (const node of unmatched) this.leaving.push(node);
    if (children.length !== present.length || children.some((node, at) => node !== present[at])) {
      this.#families.push([parent, children]);
    }
  }

  /** Gives the node that will stand for `wanted`. */
  #match(node, wanted) {
    if (node?.isEqualNode(wanted)) return node;
    if (node && (node.nodeType !== 1 || this.#canBecome(node, wanted))) {
      this.pairs.push([node, wanted]);
      if (node.firstChild || wanted.firstChild) this.#matchChildren(node, wanted);
      return node;
    }
    if (node) this.leaving.push(node);
    this.entering.push(wanted);
    return wanted;
  }
}

function childrenOf(parent) {
  const children = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

/** Siblings with the same identity match in order. */
function identityOf(node) {
  if (node.nodeType !== 1) return node.nodeName;
  const kind = `${node.nodeName} ${KIND.exec(node.getAttribute("class") ?? "")?.[0]}`;
  const key = node.getAttribute("data-key");
  return key === null ? `${kind} id ${node.getAttribute("data-id")}` : `${kind} key ${key}`;
}

function copyAttributes(element, model) {
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name);
    if (element.getAttribute(name) === value) continue;
    // A name that the parser accepts may have a namespace, or be one that `setAttribute` refuses.
    if (/^[a-z][\w-]*$/i.test(name)) element.setAttribute(name, value);
    else element.setAttributeNode(model.getAttributeNode(name).cloneNode());
  }
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name) && !isOurs(name)) element.removeAttribute(name);
  }
}

function arrange(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    while (next && isExtra(next)) next = next.nextSibling;
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}
